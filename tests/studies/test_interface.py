"""What follows from a study's registration."""

import inspect
import json
import re
import shutil
from pathlib import Path

import pytest

import simkit
from simkit.studies.interface import registered_studies

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("study", registered_studies().values(), ids=lambda study: study.name)
def test_a_command_offers_the_options_of_its_function(study):
    assert getattr(simkit, study.name) is study.function
    parameters = inspect.signature(study.function).parameters.values()
    own = {p.name: p.default or None for p in parameters if p.kind is p.KEYWORD_ONLY}
    assert own == {option.name: option.default for option in study.options}


@pytest.mark.parametrize("name", [name for name in simkit.__all__ if name[0].islower()])
def test_a_public_function_documents_its_arguments_and_result(name):
    function = getattr(simkit, name)
    arguments, returns = inspect.getdoc(function).partition("\nArgs:")[2].split("\nReturns:")
    assert re.findall(r"\n    \**(\w+):", arguments) == list(inspect.signature(function).parameters)
    assert returns.strip()


def test_the_study_in_the_guide_needs_only_its_folder_and_one_line(cli_process, tmp_path):
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    command, code, line = re.findall(r"```\w+\n(.*?)```", pages.split("# Add a study\n")[1], re.DOTALL)[:3]
    # `python -m simkit` finds this copy first, since it runs in `tmp_path`.
    studies = shutil.copytree(ROOT / "simkit", tmp_path / "simkit") / "studies"
    (studies / "reseed").mkdir()
    (studies / "reseed/command.toml").write_text(command)
    (studies / "reseed/__init__.py").write_text(code)
    with (studies / "registry.py").open("a") as registry:
        registry.write(line)

    assert "How many seeds to play." in cli_process("reseed", "--help").stdout
    flags = ["--seeds", 2, "--games", 50, "--set", "detail=0", "--out", "out"]
    played = json.loads(cli_process("reseed", "tough-luck", *flags, "--json").stdout)
    assert played["kind"] == "reseed"
    assert [(row["variant"], row["games"]) for row in played["estimates"]] == [("seed 0", 50), ("seed 1", 50)]
    assert "- It was played on 2 seeds." in cli_process("report", "out").stdout


@pytest.fixture
def checked(tmp_path):
    """Gives a stored study whose notes are replaced."""

    def with_notes(**notes):
        folder = simkit.check("tough-luck", games=20, out=tmp_path / "out").folder
        manifest = json.loads((folder / "manifest.json").read_bytes())
        (folder / "manifest.json").write_text(json.dumps({**manifest, "notes": notes}))
        return folder

    return with_notes


@pytest.mark.parametrize(("name", "stays"), [("best.toml", False), ("../mine.toml", True)])
@pytest.mark.usefixtures("blank_charts")
def test_replacing_a_study_removes_its_own_file_and_no_other(checked, name, stays):
    folder = checked(file=name)
    for file in (name, "closest.toml"):
        (folder / file).write_text("")
    simkit.run("tough-luck", games=20, out=folder, overwrite=True)
    assert (folder / name).exists() == stays
    assert (folder / "closest.toml").exists()


@pytest.mark.usefixtures("blank_charts")
def test_damaged_notes_get_one_message(checked):
    with pytest.raises(simkit.InputError, match=r"manifest\.json is damaged"):
        simkit.report(checked(default_targets=[]))
