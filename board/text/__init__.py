"""Events and orders as sentences."""
