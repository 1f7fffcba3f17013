"""Going over a draft, and overruling it."""
