import json
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from wordbridge.errors import BadInput, Unavailable
from wordbridge_bot import upkeep
from wordbridge_bot.community import archive, spreadsheet
from wordbridge_bot.store.database import Database
from wordbridge_bot.store.store import Store
from wordbridge_bot.store.tables import metadata

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def place(bot):
    return bot.place("test:one")


@pytest.fixture
def busy(say, card, cast):
    cast(card, "up")
    for user, typed in (
        ("bo", "suggest a meeting is a “café”, with no exit because =SUM(A1) is all anyone says"),
        ("admin", "settings blocked kale"),
        ("admin", "review block @zed"),
        ("admin", "daily set 9am"),
        ("admin", "daily now"),
        ("bo", "daily guess zzz"),
    ):
        assert not say(user, typed).failed


def contents(text):
    """An import marks cards for a redraw, and changes nothing else."""
    whole = json.loads(text)
    return {**whole, "suggestions": [{**row, "version": None} for row in whole["suggestions"]]}


def test_the_migrations_make_the_declared_tables(bot):
    with bot.store.database._engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_database_is_refused(bot, database_url):
    with bot.store.database._engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match="newer Wordbridge"):
        Database(database_url)


def test_the_first_stored_format_opens_whole(bot, tmp_path):
    expected = (FIXTURES / "format_0001.json").read_text(encoding="utf-8")
    archive.import_json(bot.place("test:one"), expected, replace=False)
    assert contents(archive.export_json(bot.place("test:one"))) == contents(expected)
    bot.store = Store(f"sqlite:///{shutil.copy(FIXTURES / 'format_0001.db', tmp_path)}")
    assert json.loads(archive.export_json(bot.place("test:one"))) == json.loads(expected)
    bot.store.close()


def test_json_moves_everything(busy, place, say, card):
    whole = archive.export_json(place)
    assert all(json.loads(whole).values())
    say("ada", "forget-me confirm")
    with pytest.raises(BadInput, match="--replace"):
        archive.import_json(place, whole, replace=False)
    archive.import_json(place, whole, replace=True)
    assert contents(archive.export_json(place)) == contents(whole)


def test_another_community_gets_none_of_our_channels(busy, place, bot, say):
    archive.import_json(bot.place("test:two"), archive.export_json(place), replace=False)
    assert "trampoline" in say("bo", "top", community="test:two").text
    assert say("bo", "daily", community="test:two").data["schedules"] == []


@pytest.mark.parametrize(("field", "value"), [("value", 5), ("suggestion", 1)])
def test_a_bad_json_row_is_named_and_nothing_changes(busy, place, field, value):
    before = archive.export_json(place)
    spoilt = json.loads(before)
    spoilt["votes"][1][field] = value
    with pytest.raises(BadInput, match="votes, row 2"):
        archive.import_json(place, json.dumps(spoilt), replace=True)
    assert archive.export_json(place) == before


def test_csv_is_safe_and_saves_back_unchanged(busy, place):
    before, text = archive.export_json(place), spreadsheet.export_csv(place)
    assert "\"'=SUM(A1)" in text
    assert spreadsheet.import_csv(place, text.removeprefix("\ufeff"), "admin") == 2
    assert archive.export_json(place) == before


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_csv_as_people_save_it(place, say, separator):
    rows = [
        "Our metaphors",
        "",
        "Status, Metaphor ,Because",
        ",,",
        "ACCEPTED,Grief is a kazoo,it won’t be ignored",
        "",
    ]
    assert spreadsheet.import_csv(place, "\r\n".join(rows).replace(",", separator), "admin") == 1
    assert "Grief is a kazoo: it won’t be ignored" in say("bo", "metaphor grief").text


@pytest.mark.parametrize(
    "bad", ["grief,", "a poodle is a dog,", "time is a kazoo,maybe", "Griefs are kazoos,", "time is a bus,,x"]
)
def test_a_bad_csv_row_is_named_and_nothing_is_imported(place, say, bad):
    with pytest.raises(BadInput, match="Row 3"):
        spreadsheet.import_csv(place, f"metaphor,status\ngrief is a kazoo,open\n{bad}\n", "admin")
    assert say("bo", "vote").data["suggestions"] == []


def test_an_old_sheet_undoes_nothing(busy, place, say, card):
    sheet = spreadsheet.export_csv(place).removeprefix("\ufeff")
    say("admin", f"review reject {card}")
    say("bo", "forget-me confirm")
    before = archive.export_json(place)
    spreadsheet.import_csv(place, sheet, "admin")
    assert archive.export_json(place) == before


def test_a_restore_redraws_the_cards(place, say, card, bot, channels):
    backup = archive.export_json(place)
    say("bo", f"vote {card} up")
    upkeep.refresh_cards(bot)
    archive.import_json(place, backup, replace=True)
    upkeep.refresh_cards(bot)
    assert channels.last.data["up"] == 0
