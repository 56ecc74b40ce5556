"""What the bot does on any platform: its commands, and replies that no platform has shaped yet."""
