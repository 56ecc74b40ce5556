"""The data that all engines share, and where each part comes from."""

from pathlib import Path

from wordbridge.errors import BadInput
from wordbridge.lexicon import associations, offensive
from wordbridge.lexicon.datafolder import Asset

_BUILD = "wordbridge.lexicon.build"

NLTK_DATA = Asset(
    "nltk-data",
    f"{_BUILD}.nltk_data:build",
    arguments=(
        "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2",
        "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
        "corpora/brown",
        "corpora/cmudict",
        "corpora/gutenberg",
        "corpora/names",
        "corpora/opinion_lexicon",
        "corpora/stopwords",
        "corpora/wordnet31",
        "models/word2vec_sample",
        "taggers/universal_tagset",
    ),
)
DEFAULT_VECTORS = Asset(
    "default-vectors",
    f"{_BUILD}.vectors:build_default",
    arguments=(
        "noarch/spacy-model-en_core_web_lg-3.8.0-pyhd8ed1ab_0.conda",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
    ),
)
PAPER_VECTORS = Asset("paper-vectors", f"{_BUILD}.vectors:build_paper", needs=(NLTK_DATA,))
WORDNET = Asset("wordnet", f"{_BUILD}.wordnet:build", needs=(NLTK_DATA,))
WORDS = Asset("words", f"{_BUILD}.words:build", needs=(NLTK_DATA, WORDNET, DEFAULT_VECTORS))
INFLECTIONS = Asset("inflections", "wordbridge.lexicon.inflections:build", needs=(WORDNET,))
OFFENSIVE = Asset(
    "offensive", f"{_BUILD}.offensive:build", needs=(WORDNET, WORDS, DEFAULT_VECTORS), bundled=offensive.FILES
)
GRAPH = Asset(
    "word-graph",
    f"{_BUILD}.graph:build",
    needs=(DEFAULT_VECTORS, WORDNET, WORDS, OFFENSIVE),
    bundled=(associations.FILE,),
)


def custom_vectors(path: Path) -> Asset:
    return converted("custom-vectors", f"{_BUILD}.vectors:build_custom", path)


def converted(name: str, builder: str, path: Path, needs: tuple[Asset, ...] = ()) -> Asset:
    """An asset made from an operator's file, and made again whenever that changes."""
    if not path.is_file():
        raise BadInput(f"The file {path}, for {name}, does not exist.")
    status = path.stat()
    return Asset(name, builder, f"{status.st_size} {status.st_mtime_ns}", needs, (str(path.absolute()),))
