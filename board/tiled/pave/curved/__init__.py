"""Paves roads that follow the drawn line. Only paving imports this, as it needs shapely."""
