"""Splits a copied thread or a chat log into posts, each with only its author's own words."""
