import asyncio
import hashlib
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from tests.servers.local import LocalServer
from wordbridge.errors import SetupFailed
from wordbridge.lexicon.datafolder import Asset, DataFolder
from wordbridge.lexicon.table import Table

PACKAGE = b"a package" * 1000


def build_slowly(out, tally):
    with Path(tally).open("a") as file:
        file.write("x")
    (out / "first").write_text("1")
    time.sleep(0.3)
    (out / "second").write_text("2")


def die_the_first_time(out, marker):
    (out / "first").write_text("1")
    if not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    (out / "second").write_text("2")


def download(out, name):
    from wordbridge.lexicon.build.downloads import download_conda

    download_conda(f"noarch/{name}", hashlib.sha256(PACKAGE).hexdigest(), out)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    return DataFolder(tmp_path / "data")


def asset(builder, argument, **more):
    return Asset(
        "thing", f"tests.core.test_datafolder:{builder.__name__}", arguments=(str(argument),), **more
    )


def test_two_at_once_build_once(folder, tmp_path):
    thing = asset(build_slowly, tmp_path / "tally")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: (folder.ensure(thing) / "second").exists(), range(2))) == [True, True]
    assert (tmp_path / "tally").read_text() == "x"


def test_a_killed_build_leaves_nothing_in_use(folder, tmp_path):
    thing = asset(die_the_first_time, tmp_path / "marker")
    with pytest.raises(SetupFailed, match="was stopped"):
        folder.ensure(thing)
    assert not folder.has(thing)
    (folder.root / ".thing.building-abandoned").mkdir()
    assert (folder.ensure(thing) / "second").exists()
    assert [path.name for path in folder.root.iterdir() if path.is_dir()] == [thing.version]


def test_editing_a_bundled_file_outdates_the_asset(folder, tmp_path):
    built = []
    for text in ("old", "new"):
        (tmp_path / "list").write_text(text)
        thing = asset(build_slowly, tmp_path / "tally", bundled=(tmp_path / "list",))
        built.append(folder.ensure(thing))
    folder.remove_outdated(thing)
    assert [path.exists() for path in built] == [False, True]


def test_an_unusable_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupFailed, match="WORDBRIDGE_DATA"):
        DataFolder(tmp_path / "file").ensure(asset(build_slowly, ""))


class Channel(LocalServer):
    def routes(self):
        async def serve(request):
            bodies = {"whole": PACKAGE, "cut": PACKAGE[:-1], "corrupt": PACKAGE[:-1] + b"\0"}
            body = bodies.get(request.match_info["name"])
            return web.Response(body=body, status=200 if body else 404)

        return [web.get("/channel/noarch/{name}", serve)]


async def test_downloads_are_checked(folder, monkeypatch):
    async with Channel() as channel:
        monkeypatch.setenv("WORDBRIDGE_CONDA_CHANNEL", f"http://{channel.host}/channel")
        built = await asyncio.to_thread(folder.ensure, asset(download, "whole"))
        assert (built / "whole").read_bytes() == PACKAGE
        for name, cause in (
            ("cut", "wrong checksum"),
            ("corrupt", "wrong checksum"),
            ("absent", "download of absent failed"),
        ):
            with pytest.raises(SetupFailed, match=cause):
                await asyncio.to_thread(folder.ensure, asset(download, name))


KEYS = st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"]), max_size=6)


@given(st.dictionaries(KEYS, st.lists(st.integers()), min_size=1), KEYS)
def test_a_table_is_a_dictionary(tmp_path_factory, records, other):
    Table.write(path := tmp_path_factory.mktemp("table"), records)
    table = Table(path)
    assert list(table.index) == list(records)
    assert [table.get(key) for key in (*records, other)] == [records.get(key) for key in (*records, other)]
    assert (table.index.rows([other])[0] >= 0) == (other in records)
