"""Reading documents and writing decisions."""
