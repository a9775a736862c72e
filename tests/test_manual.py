"""The manual's commands and links work as written."""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import typer
from markdown_it import MarkdownIt

from simkit.cli.commands import app
from simkit.source_tree import RULEBOOKS

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): MarkdownIt("commonmark").enable("table").parse(path.read_text("utf-8"))
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
SIMKIT = typer.main.get_command(app)
SEARCHING = {"skill", "audit", "train", "price"}
TESTED_ELSEWHERE = {"docs/tutorial.md", "docs/sheet-tutorial.md", "docs/cluster.md"}


def spans(page):
    return [span for token in PAGES[page] for span in token.children or ()]


def commands_among(lines):
    found = (re.match(r"(?:\$ )?simkit (.+)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def examples(page):
    blocks = (token.content for token in PAGES[page] if token.type == "fence")
    return commands_among(line for block in blocks for line in block.replace("\\\n", " ").splitlines())


def mentions(page):
    """Commands within a sentence or table, without the marks for optional and repeated parts."""
    texts = (span.content for span in spans(page) if span.type == "code_inline")
    return commands_among(re.sub(r"[][]|\.\.\.", "", text) for text in texts)


def runnable(page):
    def needs_more(words):
        own_file = any(word.endswith(".py") for word in words)
        is_slow = words[0] in SEARCHING or re.search("search|learned", " ".join(words))
        return own_file or is_slow or "--scheduler" in words or words[0] == "studio"  # it never returns

    return [] if page in TESTED_ELSEWHERE else [words for words in examples(page) if not needs_more(words)]


def anchors(page):
    tokens = PAGES[page]
    titles = (tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_commands_parse(page):
    for name, *arguments in examples(page):
        assert name in SIMKIT.commands
        SIMKIT.commands[name].make_context(name, arguments)
    for words in mentions(page):
        command = SIMKIT if words[0].startswith("-") else SIMKIT.commands[words.pop(0)]
        # A mention may leave out arguments, or an option's value, so only its options' names are checked.
        known = {name for option in command.get_params(typer.Context(command)) for name in option.opts}
        assert {word for word in words if word.startswith("-")} <= known


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    for words in runnable(page):
        plays = any(option.name == "games" for option in SIMKIT.commands[words[0]].params)
        code = app([*words, *["--games", "20"] * plays], standalone_mode=False)
        assert not code or words[0] in ("check", "tune"), words  # 20 games need not meet a target
        assert capsys.readouterr().out, words


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    for span in spans(page):
        link = urlsplit(span.attrs.get("href") or span.attrs.get("src") or "")
        if link.scheme or not (link.path or link.fragment):
            continue
        target = ((ROOT / page).parent / unquote(link.path) if link.path else ROOT / page).resolve()
        assert target.exists(), link.geturl()
        if link.fragment:
            assert link.fragment in anchors(target.relative_to(ROOT.resolve()).as_posix()), link.geturl()


def test_the_library_links_to_a_page_for_every_built_in_game():
    pages = {f"{file.parent.name.replace('_', '-')}.md" for file in RULEBOOKS.glob("*/__init__.py")}
    assert pages <= {span.attrs.get("href") for span in spans("docs/games/README.md")}


def test_the_help_lists_whole_sentences_in_the_manuals_order(cli_process):
    listed = [line.split() for line in cli_process("--help", env={"COLUMNS": "80"}).stdout.splitlines()]
    listed = listed[listed.index(["Commands:"]) + 1 :]
    in_manual = dict.fromkeys(words[0] for words in mentions("docs/commands.md"))
    assert [line[0] for line in listed] == list(in_manual)
    assert not [line for line in listed if line[-1].endswith("...")]
