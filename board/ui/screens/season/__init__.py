"""The season: its table, calendar and garage."""
