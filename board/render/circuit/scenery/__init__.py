"""What stands round a circuit."""
