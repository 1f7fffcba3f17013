"""A race's full record: its log, and the disclosure of its dice."""
