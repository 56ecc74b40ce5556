"""Turns a community's decisions into evidence. It is read afresh for each question, so nothing goes stale."""

import math

from wordbridge.metaphors.evidence import Evidence, Noun
from wordbridge_bot.community.ballots import Ballot, ballots
from wordbridge_bot.community.place import Place

# Just above the bundled evidence, so that a community's own come first.
_LEAST_FOR, _LEAST_AGAINST = 6.0, 2.0


def evidence(place: Place) -> list[Evidence]:
    with place.reading() as scope:
        return list(map(_as_evidence, ballots(scope, "accepted", "rejected", kind="metaphor")))


def learned_from(found: Ballot, place: Place) -> list[str]:
    """What the bot infers from an accepted metaphor."""
    row = _as_evidence(found)
    inferred = place.engines.metaphors.consequences(row, evidence(place))
    with place.reading() as scope:
        return [m.text for m in inferred if scope.rules.may_post(m.text, place.engines.lexicon)][:2]


def _as_evidence(found: Ballot) -> Evidence:
    details, is_accepted = found.row.details, found.row.status == "accepted"
    margin = math.log(2 + max(found.net if is_accepted else -found.net, 0))
    weight = _LEAST_FOR + margin if is_accepted else -_LEAST_AGAINST - margin
    target, source = Noun(*details["target"]), Noun(*details["source"])
    return Evidence(target, source, details["because"], weight, travels=True, credit=found.author)
