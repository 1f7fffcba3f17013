"""Posts and commentary, made from the public view. Words only: nothing here draws."""
