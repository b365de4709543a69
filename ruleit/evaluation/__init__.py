"""Measuring decisions against labelled data."""
