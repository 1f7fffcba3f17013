"""Small maps and diagrams."""
