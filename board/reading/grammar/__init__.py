"""From the text of a post to clauses: who does what, and whether it is meant."""
