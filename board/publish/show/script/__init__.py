"""What to show and when, worked out from public views. Nothing here draws."""
