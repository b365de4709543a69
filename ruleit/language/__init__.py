"""From rule files and word lists to a compiled rule set."""
