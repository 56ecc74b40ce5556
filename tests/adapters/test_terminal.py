import asyncio
import json
import os
import signal
import subprocess
import sys

import pytest

from tests.servers.discord import LocalDiscord
from tests.servers.local import free_port
from tests.servers.process import Process
from tests.servers.slack import LocalSlack, text_of
from tests.texts import write_texts

PROGRAM = [sys.executable, "-m", "wordbridge_adapters.terminal.main"]


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDBRIDGE_STATE", str(tmp_path / "state"))


def run(*arguments, typed=b"", **variables):
    done = subprocess.run(
        [*PROGRAM, *arguments], input=typed, capture_output=True, env=os.environ | variables
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_json_contract():
    status, out, _ = run(
        "connect", "ice cream", "summer", "--count", "3", "--json", "--user", "ada", "--admin"
    )
    answer = json.loads(out)
    assert (status, answer["anchors"], len(answer["connectors"])) == (0, ["ice cream", "summer"], 3)
    for entry in answer["connectors"] + answer["figurative"]:
        assert {"word", "score", "similarities", "reason"} <= set(entry)
        assert len(entry["similarities"]) == 2


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["connect", "flmae", "caring"], "unknown_word"), (["conect"], "bad_input"), (["run"], "bad_input")],
)
def test_a_failure_is_one_object_and_a_status(arguments, code):
    status, out, _ = run(*arguments, "--json")
    assert (status, json.loads(out)["error"]["code"]) == (1, code)


def test_chat_goes_on_after_errors_and_presses_buttons():
    typed = b"\xef\xbb\xbfconnect flame caring\r\n\nconnect \xff\xfe\nmore\rconnect flame caring --page 2\n"
    status, out, _ = run("chat", "--json", typed=typed)
    first, error, more, second = map(json.loads, out.splitlines())
    assert (status, error["error"]["code"]) == (0, "bad_input")
    assert first["connectors"] != more["connectors"] == second["connectors"]


def test_typed_text_cannot_drive_the_terminal():
    assert "\x1b" not in run("\x1b[2Jx")[2]


def test_an_answer_imports_nothing_slow():
    imported = run("connect", "flame", "caring", PYTHONPROFILEIMPORTTIME="1")[2]
    modules = {row.rsplit("|", 1)[-1].strip() for row in imported.splitlines()}
    assert "numpy" in modules
    assert not modules & {
        "duckdb",
        "spacy",
        "nltk",
        "scipy",
        "discord",
        "slack_bolt",
        "redis",
        "onnxruntime",
        "sqlalchemy",
    }


def test_the_manifest():
    out = run("manifest", "--json", WORDBRIDGE_DISCORD_APPLICATION_ID="42")[1]
    assert json.loads(out)["slack"] == json.loads(run("manifest", "slack")[1])
    assert "client_id=42" in json.loads(out)["discord_invite"]


def test_a_wrong_setting_is_named_without_its_value():
    status, _, error = run("help", WORDBRIDGE_REDIS_URL="hunter2@localhost")
    assert status == 1 and "WORDBRIDGE_REDIS_URL" in error and "hunter2" not in error


def test_doctor_finds_missing_data_and_a_dead_redis(tmp_path):
    status, out, _ = run(
        "doctor", WORDBRIDGE_DATA=str(tmp_path), WORDBRIDGE_REDIS_URL=f"redis://127.0.0.1:{free_port()}"
    )
    assert status == 1 and "wordbridge setup" in out and "Start Redis" in out


def test_doctor_passes_a_sound_install(redis_server):
    assert json.loads(run("doctor", "--json", WORDBRIDGE_REDIS_URL=redis_server.url)[1])["ok"]


async def test_run_serves_both_platforms_until_told_to_stop(tmp_path):
    async with LocalSlack() as slack, LocalDiscord() as discord, Process(slack, discord, tmp_path) as bot:
        assert "flame + caring" in text_of(await slack.command("/connect", "flame caring"))
        assert "flame + caring" in (await discord.command("connect", words="flame caring"))[1].text
        bot.process.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(bot.process.wait(), 30) == 0


def test_a_community_in_the_terminal(tmp_path):
    number = json.loads(run("suggest", "a deadline is a kazoo", "--user", "ada", "--json")[1])["id"]
    for user in ("bo", "cy", "di"):
        status, out, _ = run("vote", str(number), "up", "--user", user)
    assert status == 0 and "In #general" in out and "Because of this" in out
    assert run("export", str(tmp_path / "all.json"))[0] == 0
    assert "--force" in run("export", str(tmp_path / "all.json"))[2]
    assert run("import", str(tmp_path / "all.json"), "--community", "other")[0] == 0
    out = run("chat", "--admin", "--community", "other", typed=b"metaphor deadline\ndaily now\n1 zzz\n")[1]
    assert "thanks to ada" in out and "2 more tries" in out


def test_building_attaching_and_detaching_a_thesaurus(tmp_path):
    texts, out = str(write_texts(tmp_path / "texts")), str(tmp_path / "out")
    assert run("thesaurus", "build", texts, "--out", out, "--community", "poets")[0] == 0
    assert "chisel" in run("senses", "zorp", "--community", "poets")[1]
    assert "chisel" not in run("senses", "zorp")[1]
    assert json.loads(run("thesaurus", "list", "--json")[1])["attached"] == {"terminal:poets": out}
    assert [run("thesaurus", "detach", "--community", "poets")[0] for _ in range(2)] == [0, 1]


def test_doctor_names_a_damaged_database_and_a_misspelt_variable(tmp_path):
    (tmp_path / "bad.db").write_bytes(b"not a database" * 100)
    variables = {
        "WORDBRIDGE_DATABASE_URL": f"sqlite:///{tmp_path}/bad.db",
        "WORDBRIDGE_DISCORD_BOT_TOKEN": "x",
    }
    status, out, _ = run("doctor", WORDBRIDGE_ENGINES="connect", **variables)
    assert status == 1 and "damaged" in out and "Did you mean WORDBRIDGE_DISCORD_TOKEN" in out
