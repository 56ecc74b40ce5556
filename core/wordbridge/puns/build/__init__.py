"""Builders of the pun models. They run in a subprocess."""
