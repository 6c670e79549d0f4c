# Stands as glowpawn/__init__.py during an install, so that a mixture of versions never runs.
raise ImportError("the install was cut off")
