"""The `wordbridge` program."""
