"""The models that decide what no rule matches."""
