"""Why an occurrence got its decision."""
