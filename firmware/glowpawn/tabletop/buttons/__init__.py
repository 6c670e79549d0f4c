"""Five buttons or a joystick."""
