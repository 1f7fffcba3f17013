"""From a file of any format to its lines and points."""
