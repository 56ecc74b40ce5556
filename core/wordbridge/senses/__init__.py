"""Induced senses, and words that fit a context (JoBimText: Gliozzo et al., 2013)."""
