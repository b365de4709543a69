"""The built-in rule sets, shipped as package data."""
