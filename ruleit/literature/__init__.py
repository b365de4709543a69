"""The papers' systems, as feature sets and learners."""
