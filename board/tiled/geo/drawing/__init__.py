"""From a circuit in metres to the objects of a map, in cells."""
