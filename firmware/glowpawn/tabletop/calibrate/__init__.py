"""Works out how the LEDs and sensors are wired."""
