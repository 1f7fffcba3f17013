"""Raceboard. The commands and file formats are public; these modules are not."""
