"""A small bot with commands, error handlers and logging of its own."""
