"""Fuzz scenario files, --set, --vary and strategy specs: each must give a result or an InputError.

Usage: python fuzz/scenarios.py CORPUS_FOLDER -max_total_time=600
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["simkit.scenario", "tomllib"]):
    from simkit.errors import InputError
    from simkit.loading import finder
    from simkit.scenario import axes, loading, resolve, space, strategies
    from simkit.scenario.reading import spelling, toml_files
    from simkit.studies.sweep import grid

GAMES = finder.installed_games()
SEEDS = {
    "file": [
        *(file.read_text() for file in (Path(__file__).parents[1] / "scenarios").rglob("*.toml")),
        'extends = "bases\\table.toml"\r\ngames = 1,000\ndetail = 5k\n[targets]\nplayers = "2..4"',
    ],
    "set": ['decks=["tough-luck"]\ngames=1e6', "rules.lead=any\ncards.2=4", "tune.players=2..4\nname=x"],
    "vary": ["players=2..4\nrules.max_turns=10..30:10", "strategies=basic,random+basic\ndecks=a+b"],
    "strategies": ["search:worlds=8,mistakes=0.5,basic,random,basic:avoid=%32"],
}
KINDS = list(SEEDS)


def confine_to(folder: Path) -> None:
    """Input never runs a .py file, and never names a file outside the folder."""

    def refuse_code(path: Path) -> None:
        raise InputError(f"{path} is not run.")

    def inside(text: str, start: Path) -> str:
        if ".." in text or text.lstrip().startswith(("/", "\\", "~")):
            raise InputError(f"{text} may be outside the folder.")
        return spelling.local_path(text, start)

    finder.run_source_file = strategies.run_source_file = refuse_code
    # Every path that a user names passes through `local_path`.
    for module in (loading, resolve, strategies, toml_files):
        module.local_path = inside
    os.chdir(folder)


def try_input(data: bytes) -> None:
    """The first byte picks the parser and the game."""
    if not data:
        return
    game, kind = divmod(data[0] % (len(KINDS) * len(GAMES)), len(KINDS))
    game, kind, text = GAMES[game], KINDS[kind], data[1:].decode(errors="surrogateescape")
    with suppress(InputError):
        if kind == "file":
            Path("a.toml").write_bytes(data[1:])
            loading.load_scenario("a.toml")
        elif kind == "set":
            loading.load_scenario(game, set=text.split("\n"))
        elif kind == "vary":
            grid.lay_out_grid(loading.load_draft(game), text.split("\n"))
        else:
            loading.load_scenario({"game": game, "strategies": text})


def main() -> None:
    corpus = Path(sys.argv[1]).resolve()
    corpus.mkdir(parents=True, exist_ok=True)
    for index, kind in enumerate(KINDS):
        for number, text in enumerate(SEEDS[kind]):
            (corpus / f"seed-{kind}-{number}").write_bytes(bytes([index]) + text.encode())
    axes.MAX_CELLS = space.MAX_CELLS = 60  # checking large grids would take all the time
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / "bases").mkdir()
        (folder / "bases/table.toml").write_text(f'game = "{GAMES[0]}"')
        confine_to(folder)
        options = [f"-artifact_prefix={corpus}-", "-timeout=20", "-max_len=2000", *sys.argv[2:]]
        atheris.Setup([sys.argv[0], str(corpus), *options], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
