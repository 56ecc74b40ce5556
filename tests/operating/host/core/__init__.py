"""The host bot's own package, with a name that a plugin must not take."""

GREETING = "pong from the host"
