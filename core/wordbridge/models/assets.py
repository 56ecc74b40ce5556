"""Where each model comes from."""

from pathlib import Path

from wordbridge.lexicon.datafolder import Asset

PUN_ADAPTER = Path(__file__).parents[1] / "puns" / "data" / "adapter.safetensors"
BASE_MODEL = "FacebookAI/roberta-large"
_BUILD = "wordbridge.models.build"

CONTEXT_MODEL = Asset(
    "context-model",
    f"{_BUILD}.context_model:build",
    revision="2",
    arguments=(
        BASE_MODEL,
        "047c85f0b96269cd62e6f732644f067004eebd95af5b5d35965ae2528f13bf38",
        "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    ),
    bundled=(PUN_ADAPTER,),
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
PARSER = Asset(
    "parser",
    f"{_BUILD}.parser:build",
    arguments=(
        "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
)
