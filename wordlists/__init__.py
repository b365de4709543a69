"""The built-in word lists, shipped as package data."""
