"""Makes the network's weights: positions, labels, training and quantising."""
