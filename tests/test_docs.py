import re
import shutil
from pathlib import Path

import click
import pytest

from demos import authorship
from sketch_analyzer import write_sketches
from sketch_analyzer.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("training_sets/**/*.md")]


def read(path):
    return (ROOT / path).read_text("utf-8")


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def commands(group=main):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        yield name, command
        if isinstance(command, click.Group):
            yield from commands(command)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A working folder with the drawings that the examples read."""
    for pattern in "demos/*.ndjson", "training_sets/*.ndjson", "sketch_analyzer/examples/*.ndjson":
        for file in ROOT.glob(pattern):
            folder = tmp_path / file.parent.relative_to(ROOT)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_api_pages_examples_run(checkout):
    write_sketches(authorship.class_drawings(), "class.ndjson")
    names = {}
    exec("".join(code_blocks("docs/api.md", "python")), names)
    assert names["found"].author == names["asked"].author
    assert names["face"].emotion == "happy"


def test_the_commands_page_names_every_command_and_option_and_no_others():
    page = read("docs/commands.md")
    assert [name for name, _ in commands() if not re.search(rf"`{name}\b| {name} ", page)] == []
    options = [{*each.opts, *each.secondary_opts} for _, command in commands() for each in command.params]
    written = set(re.findall(r"--[a-z][a-z-]*", page))
    assert written - set().union(*options) == {"--version"}
    assert [names for names in options if min(names).startswith("--") and not names & written] == []


def test_each_table_of_figures_has_a_benchmark_that_rewrites_it():
    source = "".join(map(read, ROOT.glob("benchmarks/**/*.py")))
    for title in re.findall(r"^### (.*)", read("docs/benchmarks.md"), re.MULTILINE):
        assert re.search(re.sub(r"\d+", r"(\\d+|{\\w+})", re.escape(f'"{title}"')), source), title


def test_make_run_can_tell_whether_there_is_a_display():
    [program] = re.findall(r"^HAS_DISPLAY := (.*)", read("Makefile"), re.MULTILINE)
    with pytest.raises(SystemExit):
        exec(program, {})
