"""What a community does together: suggestions, votes, moderation and its own settings."""
