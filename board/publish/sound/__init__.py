"""The show's sound, synthesised from the public view."""
