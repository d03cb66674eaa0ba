"""Level JSON, its schema and its migrations."""
