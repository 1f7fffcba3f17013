"""What orders lead to, worked out with dice of its own."""
