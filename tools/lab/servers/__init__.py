"""Stand-ins for servers, on the loopback address."""
