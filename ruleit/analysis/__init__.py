"""From text to occurrences: sentences, tokens, annotation and roles."""
