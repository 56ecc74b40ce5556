"""Builders of the models' assets. They run in a subprocess."""
