import pytest


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("sch", ["schema"]),
        ("run to", ["tough-luck", "today.toml", "tools/"]),
        ("games to", ["tough-luck", "tools/"]),
        ("compare a.toml ro", ["royal-hush"]),
        ("run tools/", []),  # left to the shell
    ],
)
def test_tab_offers_games_and_files_without_slow_imports(cli_process, write, words, offered):
    for name in ("today.toml", "today.txt", "to $(x).toml", "tools/a.toml"):
        write(name, "")
    typed = {"COMP_WORDS": f"simkit {words}", "COMP_CWORD": str(len(words.split()))}
    done = cli_process(env={"_SIMKIT_COMPLETE": "complete_bash", "PYTHONPROFILEIMPORTTIME": "1", **typed})
    assert done.stdout.split() == offered
    imported = set(done.stderr.split())
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "pandas", "pyarrow"}
