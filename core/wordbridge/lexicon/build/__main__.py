"""Runs one builder. Standard output carries only the cause of a failure."""

import contextlib
import json
import pkgutil
import sys
from pathlib import Path


def main() -> int:
    builder, folders, arguments = json.loads(sys.argv[1])
    try:
        with contextlib.redirect_stdout(sys.stderr):
            pkgutil.resolve_name(builder)(*map(Path, folders), *arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(str(error) or type(error).__name__)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
