"""Runs the pipeline. Each step's table is renamed into place when whole, so a stopped build carries on."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout
from tqdm import tqdm

from wordbridge.errors import BadInput
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.senses import files, holing, thesaurus
from wordbridge.senses.corpus import queries
from wordbridge.senses.corpus.databases import Database, DuckDB, Spark
from wordbridge.senses.corpus.hearst import Hearst
from wordbridge.senses.corpus.queries import Pruning
from wordbridge.senses.corpus.texts import check_readable, passages, text_files
from wordbridge.senses.thesaurus import Clustering, Thesaurus

log = logging.getLogger(__name__)

LEAST_MEGABYTES = 600
_OUTSIDE_THE_DATABASE = 0.45
"""The share of the memory cap that is left to Python, and to what DuckDB does not count."""
_CHARACTERS_A_BATCH = {"trigram": 4_000_000, "dependency": 200_000}
_ROWS_A_MEGABYTE = 12_000


@dataclass(frozen=True)
class Recipe:
    holing: str = "trigram"
    pruning: Pruning = field(default_factory=Pruning)
    clustering: Clustering = field(default_factory=Clustering)


def build(
    source: Path, out: Path, lexicon: Lexicon, recipe: Recipe, megabytes: int = 1500, spark: str | None = None
) -> Thesaurus:
    """`spark` is a master's address, such as `local[*]`. An earlier thesaurus serves until the counting is done."""
    source, out = source.resolve(), out.resolve()
    texts = text_files(source, but=out)
    check_readable(texts)
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in texts]
    work = out / f".building-{hashlib.sha256(repr((stamps, recipe)).encode()).hexdigest()[:12]}"
    try:
        work.mkdir(parents=True, exist_ok=True)
        with FileLock(out / ".lock", timeout=0):
            for outdated in set(out.glob(".building-*")) - {work}:
                shutil.rmtree(outdated)
            with closing(Pipeline(work, recipe.pruning, megabytes, spark)) as pipeline:
                pipeline.observe(texts, recipe.holing, lexicon)
                pipeline.count()
                pipeline.compare()
                pipeline.export()
            for name in (thesaurus.FEATURES, thesaurus.IS_A, thesaurus.SIMILAR):
                (work / name).replace(out / name)
            with ThreadPoolExecutor() as second_core:
                second_core.submit(lambda: Thesaurus(out).holing)  # which indexes the features meanwhile
                files.write_clusters(out / thesaurus.SENSES, Thesaurus(out).induce_all(recipe.clustering))
            shutil.rmtree(work)
    except Timeout as error:
        raise BadInput(f"Another build is writing to {out}.") from error
    except duckdb.OutOfMemoryException as error:
        raise BadInput(
            f"{megabytes} MB is too little memory. Run it again with more, and it carries on."
        ) from error
    except (OSError, duckdb.IOException) as error:
        raise BadInput(f"Cannot write to {out}: {error}. Mend that, and the build carries on.") from error
    built = Thesaurus(out)
    built.prepare()
    return built


class Pipeline:
    def __init__(self, work: Path, pruning: Pruning, megabytes: int, spark: str | None = None) -> None:
        self._work, self._pruning = work, pruning
        self._megabytes = int(megabytes * (1 - _OUTSIDE_THE_DATABASE))
        self.local = DuckDB(self._megabytes, work / "spilled")
        self._counter: Database = Spark(spark, self._megabytes, work / "spark") if spark else self.local

    def observe(self, texts: list[Path], kind: str, lexicon: Lexicon) -> None:
        """Holing and Hearst's patterns, a batch of passages at a time."""
        hearst = Hearst(lexicon)

        def holed(passage: str, tokens: list[str]) -> Iterator[tuple[str, str]]:
            if kind == "trigram":
                return holing.trigram_pairs(tokens)
            return holing.dependency_pairs(lexicon.parser.parse(passage))

        for number, batch in enumerate(_batches(texts, _CHARACTERS_A_BATCH[kind])):
            if (self._work / "observed" / str(number)).exists():
                continue
            with ExitStack() as stack:
                observed, patterns = (
                    stack.enter_context((self._work / f"{name}.tsv").open("w", encoding="utf-8", newline=""))
                    for name in ("observed", "patterns")
                )
                for passage in batch:
                    tokens = holing.tokenise(passage)
                    observed.write(
                        "".join([f"{term}\t{feature}\n" for term, feature in holed(passage, tokens)])
                    )
                    patterns.writelines(
                        f"{concept}\t{instance}\n" for concept, instance in hearst.pairs(tokens)
                    )
            for name, columns in (("patterns", ("concept", "instance")), ("observed", ("term", "feature"))):
                self._once(
                    f"{name}/{number}", partial(self.local.save_text, self._work / f"{name}.tsv", columns)
                )
        self.open("observed")
        self.open("patterns")
        self.step("is_a", queries.IS_A)

    def count(self) -> None:
        [(observations,)] = self.local.rows(queries.OBSERVATIONS)
        self._in_parts("pairs", queries.pairs, observations)
        self._in_parts("features", partial(queries.features, self._pruning), observations)

    def compare(self) -> None:
        """From the table of pairs to each term's neighbours."""
        self.step("terms", queries.TERMS)
        self.step("kept", queries.kept(self._pruning))
        self.step("numbered", queries.NUMBERED)
        self.step("edges", queries.EDGES)
        [(meetings,)] = self.local.rows(queries.MEETINGS)
        self._in_parts("alike", partial(queries.similar, self._pruning), meetings)

    def export(self) -> None:
        if not self.local.rows("SELECT 1 FROM alike WHERE id <> other LIMIT 1"):
            raise BadInput("No two words share enough contexts. Give me more text, or try --least-count 1.")
        log.info("Writing the files")
        self.export_similar()
        self.local.export(
            "SELECT * FROM kept ORDER BY term, significance DESC, feature", self._work / thesaurus.FEATURES
        )
        self.local.export(
            "SELECT * FROM is_a ORDER BY n DESC, concept, instance", self._work / thesaurus.IS_A
        )

    def export_similar(self) -> None:
        query = """
            SELECT a.term, b.term, shared FROM alike JOIN numbered AS a USING (id) JOIN numbered AS b ON b.id = other
            ORDER BY a.id, shared DESC, a.id <> other, other
        """
        self.local.export(query, self._work / thesaurus.SIMILAR)

    def step(self, name: str, query: str) -> None:
        log.info("Counting: %s", name)
        self._once(name, partial(self._counter.save, query))
        self.open(name)

    def close(self) -> None:
        for database in {self.local, self._counter}:
            database.close()

    def open(self, name: str, folder: str | None = None) -> None:
        for database in {self.local, self._counter}:
            database.open(name, self._work / (folder or name))

    def _in_parts(self, name: str, query: Callable[[int, int], str], rows: int) -> None:
        """DuckDB cannot spill all of a large grouping, so each part is small enough for the cap."""
        parts = 1 + rows // (_ROWS_A_MEGABYTE * self._megabytes)
        for part in tqdm(range(parts), f"Counting: {name}", mininterval=1):
            self._once(f"{name}-{parts}/{part}", partial(self._counter.save, query(part, parts)))
        self.open(name, f"{name}-{parts}")

    def _once(self, name: str, save: Callable[[Path], None]) -> None:
        done, partly = self._work / name, self._work / "partial"
        if not done.exists():
            shutil.rmtree(partly, ignore_errors=True)
            save(partly)
            done.parent.mkdir(exist_ok=True)
            partly.rename(done)


def _batches(texts: list[Path], characters: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    with tqdm(
        desc=f"Reading {len(texts):,} files", unit=" characters", unit_scale=True, mininterval=1
    ) as progress:
        for path in texts:
            for passage in passages(path):
                batch.append(passage)
                size += len(passage)
                if size >= characters:
                    yield batch
                    progress.update(size)
                    batch, size = [], 0
        yield batch
        progress.update(size)
