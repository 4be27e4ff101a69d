"""python -m benchmarks [SUITE ...] [--networks FOLDER] [--files FOLDER]"""

import argparse
import pkgutil
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Inputs

SUITES = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "suites")])]

parser = argparse.ArgumentParser(usage=__doc__, description=f"Suites: {', '.join(SUITES)}.")
parser.add_argument("suites", nargs="*", default=SUITES)
parser.add_argument("--networks", type=Path, help="a folder of real networks as *.txt, one arrow a line")
parser.add_argument("--files", type=Path, help="a folder searched for real model files, such as *.dagitty")
arguments = parser.parse_args()
if unknown := set(arguments.suites) - set(SUITES):
    parser.error(f"no such suite: {', '.join(sorted(unknown))}")

print(f"Python {platform.python_version()} on {platform.machine()}")
if not arguments.networks:
    print("Real networks are left out: give --networks.")
for name in arguments.suites:
    print(f"\n## {name}\n\n| Task | dagproof | Peer | Its time | Speed-up |\n|---|--:|---|--:|--:|")
    for row in import_module(f"benchmarks.suites.{name}").run(Inputs(arguments.networks, arguments.files)):
        print(row, flush=True)
