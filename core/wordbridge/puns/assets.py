"""The models and tables that only puns need."""

from pathlib import Path

from wordbridge.lexicon.assets import NLTK_DATA, WORDS
from wordbridge.lexicon.datafolder import Asset

DATA = Path(__file__).parent / "data"
ADAPTER = DATA / "adapter.safetensors"
BASE_MODEL = "FacebookAI/roberta-large"
_BUILD = "wordbridge.puns.build"

CONTEXT_MODEL = Asset(
    "context-model",
    f"{_BUILD}.context_model:build",
    arguments=(
        BASE_MODEL,
        "047c85f0b96269cd62e6f732644f067004eebd95af5b5d35965ae2528f13bf38",
        "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    ),
    bundled=(ADAPTER,),
)
SENTENCE_MODEL = Asset(
    "sentence-model",
    f"{_BUILD}.sentence_model:build",
    arguments=(
        "Xenova/all-MiniLM-L6-v2",
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ),
)
SOUNDS = Asset("sounds", f"{_BUILD}.sounds:build", needs=(NLTK_DATA, WORDS))
LANGUAGES = Asset("languages", f"{_BUILD}.languages:build")
ROGET = Asset("roget", f"{_BUILD}.roget:build", needs=(NLTK_DATA,), bundled=(DATA / "roget_sections.tsv",))
ALL = (CONTEXT_MODEL, SENTENCE_MODEL, SOUNDS, LANGUAGES, ROGET)
