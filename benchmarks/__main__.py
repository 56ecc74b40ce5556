"""Runs every timing, each in a fresh process: python -m benchmarks DATA"""

import subprocess
import sys

if len(sys.argv) != 2:
    sys.exit(__doc__)
for name, *arguments in (
    ["interfaces"],
    ["connect"],
    ["pun", sys.argv[1]],
    ["metaphor"],
    ["thesaurus", sys.argv[1]],
):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
