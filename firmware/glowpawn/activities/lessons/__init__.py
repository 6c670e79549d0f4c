"""A course for beginners, which a parent or a coach can add to."""
