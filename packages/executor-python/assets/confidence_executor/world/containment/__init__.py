"""What keeps honest code from harm where the system's sandbox does not: SQLite, native modules, and reads."""
