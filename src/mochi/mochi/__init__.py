"""Bring-up and the command line. Imports here are lazy, so that each command needs only its own extra."""
