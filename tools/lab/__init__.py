"""Development tools: measuring, tuning and emulating. Not shipped, as they use python-chess."""
