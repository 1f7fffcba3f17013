"""The directed show: what the stream, the videos and the animations look like."""
