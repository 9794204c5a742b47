"""Suites of kind `gait`: walking, pushes and getting up, on one command at a time."""
