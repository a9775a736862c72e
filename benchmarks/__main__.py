"""`python -m benchmarks [GROUP ...]`"""

import importlib
import sys

from benchmarks.measuring import hardware

GROUPS = (
    "peers",
    "engines",
    "assembly",
    "commands",
    "editing",
    "tracing",
    "games",
    "sheets",
    "checks",
    "search",
    "learned",
    "learners",
    "tuning",
    "cluster",
    "memory",
    "reports",
    "audit",
    "studio",
)


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - set(GROUPS):
        sys.exit(f"there is no benchmark `{min(unknown)}`; choose from {', '.join(GROUPS)}")
    print(hardware())
    for group in chosen or GROUPS:
        module = importlib.import_module(f"benchmarks.{group}")
        print(f"\n{module.__doc__}", flush=True)
        module.main()


main(sys.argv[1:])
