"""The stream as a page for OBS's browser source."""
