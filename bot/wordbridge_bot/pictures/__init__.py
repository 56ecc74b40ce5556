"""Draws the maps. Pillow is slow to import, so import these only when one is asked for."""
