"""One community's rows, within one transaction. Nothing here can reach another community's."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, case, func, select
from sqlalchemy import delete as sql_delete

from wordbridge_bot.community.rules import Rules
from wordbridge_bot.store.tables import communities, members, votes

Record = Row[Any]


class Scope:
    def __init__(self, connection: Connection, community: Record | None, name: str) -> None:
        self._connection = connection
        self.name = name
        self.community = community
        self.rules = Rules.model_validate(community.settings if community else {})

    def all(self, table: Table, *conditions: ColumnElement[bool], **equal: Any) -> list[Record]:
        query = select(table).where(*self._where(table, equal), *conditions).order_by(*table.primary_key)
        return list(self._connection.execute(query))

    def one(self, table: Table, **equal: Any) -> Record | None:
        return next(iter(self.all(table, **equal)), None)

    def add(self, table: Table, **values: Any) -> None:
        self.add_all(table, [values])

    def add_all(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(table.insert(), [{**row, "community": self.name} for row in rows])

    def change(self, table: Table, equal: dict[str, Any], **values: Any) -> int:
        return self._connection.execute(
            table.update().where(*self._where(table, equal)).values(values)
        ).rowcount

    def put(self, table: Table, key: dict[str, Any], **values: Any) -> None:
        # Writers of one community take turns, so nothing can come between these two.
        if not self.change(table, key, **values):
            self.add(table, **key, **values)

    def delete(self, table: Table, **equal: Any) -> None:
        self._connection.execute(sql_delete(table).where(*self._where(table, equal)))

    def new_id(self, table: Table) -> int:
        """Random, so that it says nothing of other communities and survives an import."""
        while self.one(table, id=(number := 100_000 + secrets.randbelow(900_000))):
            pass
        return number

    def change_community(self, **values: Any) -> None:
        self._connection.execute(communities.update().where(communities.c.id == self.name).values(values))

    def set_rules(self, rules: Rules) -> None:
        self.rules = rules
        self.change_community(settings=rules.model_dump(mode="json", exclude_defaults=True))

    def tallies(self, **equal: Any) -> dict[int, tuple[int, int]]:
        """Up and down votes, by suggestion."""
        up, down = (func.sum(case((votes.c.value == value, 1), else_=0)) for value in (1, -1))
        query = (
            select(votes.c.suggestion, up, down)
            .where(*self._where(votes, equal))
            .group_by(votes.c.suggestion)
        )
        return {
            suggestion: (int(ups), int(downs)) for suggestion, ups, downs in self._connection.execute(query)
        }

    def names(self, *users: str | None) -> dict[str | None, str]:
        """Display names, with a stand-in for any who have none."""
        found = self.all(members, members.c.id.in_({user for user in users if user}))
        return dict.fromkeys(users, "a member") | {member.id: member.name for member in found if member.name}

    def _where(self, table: Table, equal: dict[str, Any]) -> list[ColumnElement[bool]]:
        return [table.c[name] == value for name, value in {**equal, "community": self.name}.items()]
