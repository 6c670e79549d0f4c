"""Works on a board through its serial port: installing, and copying files on and off."""
