"""The test drive."""
