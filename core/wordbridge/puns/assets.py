"""The models and tables that puns need."""

from pathlib import Path

from wordbridge.lexicon.assets import NLTK_DATA, WORDS
from wordbridge.lexicon.datafolder import Asset
from wordbridge.models.assets import CONTEXT_MODEL, SENTENCE_MODEL

DATA = Path(__file__).parent / "data"
_BUILD = "wordbridge.puns.build"

SOUNDS = Asset("sounds", f"{_BUILD}.sounds:build", needs=(NLTK_DATA, WORDS))
LANGUAGES = Asset("languages", f"{_BUILD}.languages:build")
ROGET = Asset("roget", f"{_BUILD}.roget:build", needs=(NLTK_DATA,), bundled=(DATA / "roget_sections.tsv",))
ALL = (CONTEXT_MODEL, SENTENCE_MODEL, SOUNDS, LANGUAGES, ROGET)
