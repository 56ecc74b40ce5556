import re
from pathlib import Path

import wordbridge

ROOT = Path(__file__).parents[2]


def test_the_librarys_example_runs(engines, monkeypatch, capsys):
    monkeypatch.setattr(wordbridge, "Wordbridge", lambda: engines)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"), re.DOTALL)[
            1
        ],
        {},
    )
    printed = capsys.readouterr().out
    assert "True interest" in printed and "a deadline is a kazoo" in printed and "unknown_word" in printed


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([\w/.-]+)", page.read_text("utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []
