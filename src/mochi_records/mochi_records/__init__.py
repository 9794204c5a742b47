"""Measures, intervals and reports."""
