"""The pun of the day."""
