"""A community's metaphors as CSV, which a spreadsheet opens safely and can save back."""

import csv
import io
import re
from collections.abc import Iterator

from wordbridge.errors import BadInput, WordbridgeError
from wordbridge_bot.community import ballots, moderation
from wordbridge_bot.community.place import Place
from wordbridge_bot.community.proposals import Proposal, read_metaphor
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.store.scope import Scope
from wordbridge_bot.store.tables import suggestions

COLUMNS = ("metaphor", "because", "status", "up", "down", "author", "id", "exported as")
MOST_ROWS = 20_000
_STATUSES = ("open", "accepted", "rejected", "expired", "pending", "removed")
_RULINGS = {"accepted": "accept", "rejected": "reject", "removed": "remove"}
# A cell that starts with one of these would run as a formula, unless an apostrophe comes first.
_FORMULA = r"'*[=+\-@\t\r]"


def export_csv(place: Place) -> str:
    with place.reading() as scope:
        found = ballots.ballots(scope, *_STATUSES[:-1], kind="metaphor")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for each in sorted(found, key=lambda ballot: ballot.row.opened_at):
        cells = (
            each.row.text,
            each.row.details["because"],
            each.row.status,
            each.up,
            each.down,
            each.author,
            each.row.id,
            each.row.status,
        )
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell for cell in cells
        )
    # Without the mark, Excel would not read it as UTF-8.
    return f"\ufeff{text.getvalue()}"


def import_csv(place: Place, text: str, importer: str) -> int:
    """Adds or updates each row's metaphor, and gives their number. A changed status counts as a ruling."""
    with place.reading() as scope:
        rules = scope.rules
        known = {str(row.id): row for row in scope.all(suggestions)}
    rows: dict[str, tuple[int, Proposal, dict[str, str]]] = {}
    for number, cells in _rows(text):
        # A sheet may be older than a removal, an erasure or a fresh start, and must not undo them.
        source = known.get(cells.get("id", ""))
        if source and (source.status == "removed" or source.key.startswith("expired ")):
            continue
        proposal = _read(number, cells, place, rules)
        if proposal.key in rows:
            raise BadInput(
                f"Row {number}: it is the same metaphor as row {rows[proposal.key][0]}. Nothing was imported."
            )
        rows[proposal.key] = number, proposal, cells
    with place.writing() as scope:
        for _, proposal, cells in rows.values():
            _apply(scope, proposal, cells, importer, place.clock())
    return len(rows)


def _apply(scope: Scope, proposal: Proposal, cells: dict[str, str], importer: str, now: float) -> None:
    existing = scope.one(suggestions, key=proposal.key)
    if existing and existing.status == "removed":
        return
    row = existing or ballots.suggest(scope, proposal, None, now, needs_approval=False)[0].row
    details = {**row.details, "because": proposal.details["because"]} if "because" in cells else row.details
    if (row.text, row.details) != (proposal.text, details):
        ballots.touch(scope, row.id, text=proposal.text, details=details)
    status = cells.get("status", "").lower()
    is_edited = not existing or status != cells.get("exported as", "").lower()
    if status in _RULINGS and is_edited and status != row.status:
        ballots.touch(scope, row.id, status="open")
        moderation.rule(scope, _RULINGS[status], row.id, importer, now)
    elif status and is_edited and status != row.status:
        ballots.touch(scope, row.id, status=status, is_ruled=False, opened_at=now)


def _read(number: int, cells: dict[str, str], place: Place, rules: Rules) -> Proposal:
    status, because = cells.get("status", "").lower(), cells.get("because", "")
    try:
        if status not in ("", *_STATUSES):
            raise BadInput(f"The status must be one of {', '.join(_STATUSES)}.")
        return read_metaphor(
            cells["metaphor"] + (f" because {because}" if because else ""), place.engines, rules
        )
    except WordbridgeError as error:
        raise BadInput(f"Row {number}: {error} Nothing was imported.") from None


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header, which is the first row that has a cell named "metaphor"."""
    tables = [_table(text, separator) for separator in ",;\t|"]
    headers = [
        (table, place)
        for table in tables
        for place, row in enumerate(table[:20])
        if "metaphor" in map(str.lower, row)
    ]
    if not headers:
        raise BadInput(
            f"I can't find the header row. It needs a column named metaphor, and may have: {', '.join(COLUMNS[1:3])}."
        )
    table, start = max(headers, key=lambda found: len(found[0][found[1]]))
    names = [name.lower() for name in table[start]]
    if len(table) > MOST_ROWS:
        raise BadInput(f"That is {len(table):,} rows, and I import {MOST_ROWS:,} at most.")
    if repeated := [name for name in COLUMNS if names.count(name) > 1]:
        raise BadInput(f"Row {start + 1}: there are two columns named {repeated[0]}.")
    for number, row in enumerate(table[start + 1 :], start + 2):
        if any(row[len(names) :]):
            raise BadInput(
                f"Row {number}: it has more cells than the header. Put quotes round text that holds the separator."
            )
        if any(row) and [cell.lower() for cell in row] != names:
            cells = (re.sub(f"^'(?={_FORMULA})", "", cell) for cell in row)
            yield number, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))


def _table(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise BadInput(f"That is not CSV that I can read ({error}).") from None
