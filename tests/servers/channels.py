"""A clock that tests control, and a platform that only records, for testing the bot apart from any SDK."""

from datetime import datetime

from wordbridge_bot.caller import Role


class Clock:
    def __init__(self):
        self.set("2027-03-01 08:00Z")  # a Monday

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).timestamp()

    def advance(self, hours):
        self.now += hours * 3600


class Channels:
    seconds_between_edits = 0

    def __init__(self):
        self.posts = []
        """Each post's channel and latest content."""
        self.refusal = self.after_sending = None

    def serves(self, community):
        return community.startswith("test:")

    def post(self, community, channel, reply, key):
        if self.refusal:
            raise self.refusal
        self.posts.append((channel, reply))
        if self.after_sending:
            raise self.after_sending
        return str(len(self.posts) - 1)

    def edit(self, community, channel, message, reply):
        self.posts[int(message)] = (channel, reply)

    def role(self, community, user):
        return Role.MEMBER

    @property
    def last(self):
        return self.posts[-1][1]
