"""Builders of the data folder. They run in a subprocess, so they may import slow libraries."""
