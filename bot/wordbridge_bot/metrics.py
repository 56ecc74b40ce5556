"""What the running bot counts. No label holds a member's text or a community's name."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        # Its own registry, since a host bot may use the global one.
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.commands = Counter(
            "wordbridge_commands", "Commands and clicks", ("command", "outcome"), registry=registry
        )
        self.seconds = Histogram(
            "wordbridge_command_seconds", "Time to answer, with waiting", ("command",), registry=registry
        )
        self.waiting = Gauge("wordbridge_waiting", "Requests in a queue", ("lane",), registry=registry)
