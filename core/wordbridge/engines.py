"""The library's entry point. It holds every engine, and builds each on first use."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wordbridge.cache import Cache, MemoryCache
from wordbridge.connectors.connector import Connector
from wordbridge.connectors.prompts import POOLS, Prompts
from wordbridge.errors import BadInput
from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import Asset, DataFolder
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.vectors import Vectors
from wordbridge.metaphors.concepts import PREPARED
from wordbridge.metaphors.engine import Metaphors
from wordbridge.metaphors.evidence import read_evidence
from wordbridge.metaphors.isa import IsACounts, isa_counts
from wordbridge.models.assets import CONTEXT_MODEL, PARSER
from wordbridge.puns import assets as pun_assets
from wordbridge.puns.explainer import PunExplainer
from wordbridge.senses.engine import Senses

if TYPE_CHECKING:
    from wordbridge.creativity.engine import Spark

ENGINES = ("connect", "pun", "metaphor", "spark", "senses")
VECTORS = ("default", "paper", "custom")


class Wordbridge:
    def __init__(
        self,
        data: Path | str | None = None,
        *,
        cache: Cache | None = None,
        vectors_file: Path | str | None = None,
        isa_file: Path | str | None = None,
    ) -> None:
        """`data` is the data folder. `vectors_file` is a word2vec or gensim file, to serve as `custom`.
        `isa_file` holds Is-A counts for metaphors, in Microsoft Concept Graph's format.
        """
        self.data = DataFolder(data)
        self.lexicon = Lexicon(self.data)
        self._cache = cache or MemoryCache()
        self._vectors_file = Path(vectors_file).expanduser() if vectors_file else None
        self._isa_file = Path(isa_file).expanduser() if isa_file else None
        self.puns = PunExplainer(self.lexicon)
        self._connectors: dict[str, Connector] = {}

    def connector(self, vectors: str = "default") -> Connector:
        if vectors not in self._connectors:
            self._connectors[vectors] = Connector(self.lexicon, self.vectors(vectors), self._cache)
        return self._connectors[vectors]

    @cached_property
    def prompts(self) -> Prompts:
        return Prompts(self.lexicon)

    @cached_property
    def metaphors(self) -> Metaphors:
        counts = IsACounts(self.data.ensure(isa_counts(self._isa_file))) if self._isa_file else None
        return Metaphors(self.lexicon, read_evidence(), counts)

    @cached_property
    def spark(self) -> Spark:
        from wordbridge.creativity.engine import Spark  # ONNX Runtime is slow to import

        return Spark(self.lexicon)

    @cached_property
    def senses(self) -> Senses:
        return Senses(self.lexicon)

    def vectors(self, name: str = "default") -> Vectors:
        if name == "default":
            return self.lexicon.vectors
        if name == "paper":
            return Vectors(self.data.ensure(assets.PAPER_VECTORS))
        if name != "custom":
            raise BadInput(f"The vectors must be one of {', '.join(VECTORS)}.")
        if self._vectors_file is None:
            raise BadInput(
                "There are no custom vectors. An operator names their file in WORDBRIDGE_VECTORS_FILE."
            )
        return Vectors(self.data.ensure(assets.custom_vectors(self._vectors_file)))

    def assets(self, engine: str) -> list[Asset]:
        """All that the engine can need."""
        if engine == "connect":
            custom = [assets.custom_vectors(self._vectors_file)] if self._vectors_file else []
            return [assets.GRAPH, POOLS, assets.PAPER_VECTORS, *custom]
        if engine == "pun":
            return [assets.GRAPH, *pun_assets.ALL]
        if engine in ("spark", "senses"):
            return [assets.GRAPH, assets.INFLECTIONS, CONTEXT_MODEL, PARSER]
        return [PREPARED, *([isa_counts(self._isa_file)] if self._isa_file else [])]

    def prepare(self, engine: str) -> None:
        """Sets up the engine's data and loads it, so that no later question waits."""
        for asset in self.assets(engine):
            self.data.ensure(asset)
        warm_up: dict[str, Callable[[], object]] = {
            "connect": lambda: self.connector().connect("river", "time"),
            "pun": lambda: self.puns.explain("The baker kneaded a rest."),
            "metaphor": lambda: self.metaphors.judge("time", "a river"),
            "spark": lambda: (self.spark.review("Tall ships sail."), self.spark.rate("tall", "tale")),
            "senses": lambda: self.senses.read("ship", "Tall ships sail."),
        }
        warm_up[engine]()
