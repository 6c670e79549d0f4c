"""Calibration."""

from ...declare import Command, Feature
from ...play.worker import Worker
from .conversation import calibrate

FEATURE = Feature(
    order=67,
    commands=[Command("calibrate [leds|sensors]", "work out the wiring", calibrate, long=True)],
    displaces=[Worker],
)
