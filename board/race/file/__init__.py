"""The race file: its records, saving and backups."""
