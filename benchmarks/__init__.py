"""Timings. docs/speed.md has the commands and their results."""
