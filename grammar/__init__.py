"""The grammars of the rule language, shipped as package data."""
