"""The paper's A and B groups, and its two formulas for the target word (its section 3)."""

from collections import Counter
from dataclasses import dataclass

from wordbridge.puns.punfields.fields import Item

POS_RATES = {"noun": 0.502, "verb": 0.338, "adjective": 0.131, "adverb": 0.016, "other": 0.013}


@dataclass(frozen=True)
class Groups:
    """Each maps a section to its items."""

    a: dict[int, list[Item]]
    """The largest group."""
    b: dict[int, list[Item]]
    """All the second largest."""


def groups_of(items: list[Item], *, heterographic: bool = False) -> Groups:
    sections = sorted({section for item in items for section in item.sections})
    members = {section: [item for item in items if section in item.sections] for section in sections}
    if not members:
        return Groups({}, {})
    largest = max(members, key=lambda section: len(members[section]))
    a = members.pop(largest)
    second = max(map(len, members.values()), default=0)
    b = {section: group for section, group in members.items() if len(group) == second}
    if heterographic:
        widest = max((len({*a, *group}) for group in b.values()), default=0)
        b = {section: group for section, group in b.items() if len({*a, *group}) == widest}
    return Groups({largest: a}, b)


def homographic_rates(groups: Groups) -> dict[Item, float]:
    in_a = {item for group in groups.a.values() for item in group}
    in_b = Counter(item for group in groups.b.values() for item in group)
    return {
        item: (2 if item in in_a else 1) * times * item.position * POS_RATES[item.pos]
        for item, times in in_b.items()
    }


def heterographic_rates(groups: Groups) -> dict[Item, float]:
    in_a, in_b = ([item for group in side.values() for item in group] for side in (groups.a, groups.b))
    return {
        item: (2 if (item in in_a) != (item in in_b) else 1) * item.position * POS_RATES[item.pos]
        for item in in_a + in_b
    }
