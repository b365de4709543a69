"""Antecedents for third-person pronouns."""
