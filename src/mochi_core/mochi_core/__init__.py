"""The shared vocabulary: description, state types, filters, file formats and topic names."""

__version__ = "0.1.0"
