"""A serving bot's log: a JSON object a line, with no token and nothing that a member wrote."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

_SECRET = re.compile(r"\b(xox\w|xapp)[-.][\w.-]+|\w+://\S+")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # The SDKs quote payloads and addresses that hold tokens, so their own place in the code stands for them.
        is_ours = record.name.startswith("wordbridge")
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _SECRET.sub("[hidden]", record.getMessage())
            if is_ours
            else f"{record.funcName}, line {record.lineno}",
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message may quote the input.
            frames = traceback.extract_tb(error.__traceback__)
            entry |= {
                "error": type(error).__name__,
                "trace": [f"{f.filename}:{f.lineno} {f.name}" for f in frames],
            }
        return json.dumps(entry)


def log_as_json(level: str) -> None:
    for handler in logging.root.handlers:
        handler.setFormatter(JsonFormatter())
    for package in ("wordbridge", "wordbridge_bot", "wordbridge_adapters"):
        logging.getLogger(package).setLevel(level.upper())
