"""The sense explorer: one page, served on loopback."""
