"""Where the queries run. A table is a folder of Parquet files, so either engine can carry on from the other."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import duckdb

from wordbridge.errors import BadInput


class Database(Protocol):
    def open(self, name: str, folder: Path) -> None: ...

    def save(self, query: str, folder: Path) -> None:
        """The folder does not exist yet."""

    def close(self) -> None: ...


class DuckDB:
    def __init__(self, megabytes: int, scratch: Path) -> None:
        self._connection = duckdb.connect(
            config={
                "memory_limit": f"{megabytes}MB",
                "temp_directory": str(scratch),
                "threads": max(1, min(os.cpu_count() or 1, megabytes // 250)),
                "preserve_insertion_order": False,
                "autoinstall_known_extensions": False,
            }
        )

    def open(self, name: str, folder: Path) -> None:
        # A folder's own name may hold brackets, which would be taken for a pattern.
        files = [_literal(str(path)) for path in sorted(folder.rglob("*.parquet"))]
        self._connection.read_parquet(files).create_view(name)

    def save(self, query: str, folder: Path) -> None:
        folder.mkdir(parents=True)
        self._connection.sql(query).write_parquet(str(folder / "part.parquet"))

    def save_text(self, file: Path, columns: Sequence[str], folder: Path) -> None:
        """From tab-separated text."""
        folder.mkdir(parents=True)
        rows = self._connection.sql(
            "SELECT * FROM read_csv(?, columns = ?, delim = '\t', quote = '', escape = '', auto_detect = false)",
            params=[_literal(str(file)), dict.fromkeys(columns, "VARCHAR")],
        )
        rows.write_parquet(str(folder / "part.parquet"))

    def export(self, query: str, file: Path) -> None:
        """As gzipped, tab-separated text."""
        partial = file.with_name(f".{file.name}.partial")
        options = "FORMAT csv, DELIMITER '\t', QUOTE '', ESCAPE '', HEADER false, COMPRESSION gzip"
        self._connection.execute(f"COPY ({query}) TO ? ({options})", [str(partial)])
        partial.replace(file)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._connection.sql(query).fetchall()

    def close(self) -> None:
        self._connection.close()


class Spark:
    def __init__(self, master: str, megabytes: int, scratch: Path) -> None:
        try:
            from pyspark.sql import SparkSession
        except ImportError as error:
            raise BadInput(
                'Spark needs Java 17 or later, and in a checkout: pip install ".[spark]"'
            ) from error
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        options: dict[str, Any] = {
            "spark.driver.memory": f"{max(megabytes, 600)}m",
            "spark.ui.enabled": False,
        }
        if master.startswith("local"):
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            options |= {
                "spark.driver.host": "127.0.0.1",
                "spark.local.dir": scratch,
                "spark.sql.shuffle.partitions": 8,
            }
        try:
            self._session = SparkSession.builder.master(master).config(map=options).getOrCreate()
        except Exception as error:
            raise BadInput(
                f"Spark did not start on {master}. Check that address, and for Java 17 or later."
            ) from error
        self._session.sparkContext.setLogLevel("ERROR")

    def open(self, name: str, folder: Path) -> None:
        pattern = "".join(f"\\{c}" if c in "*?[]{}" else c for c in folder.as_posix())
        self._session.read.parquet(pattern, recursiveFileLookup=True).createOrReplaceTempView(name)

    def save(self, query: str, folder: Path) -> None:
        self._session.sql(query).write.parquet(str(folder))

    def close(self) -> None:
        self._session.stop()


def _literal(path: str) -> str:
    return "".join(f"[{c}]" if c in "*?[" else c for c in path)
