"""What communities store, in SQLite or PostgreSQL."""
