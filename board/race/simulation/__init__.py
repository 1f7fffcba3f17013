"""Many autopilot races on one track."""
