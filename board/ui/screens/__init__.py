"""Every screen but the race table."""
