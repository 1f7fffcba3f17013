"""The road as a graph of poses: lanes, corners, crossings, progress. Pure."""
