import re

import pytest
from click.testing import CliRunner

from sketch_analyzer.cli import COMMANDS, main
from sketch_analyzer.cli.terminal import expand_wildcards


def test_help_lists_every_command():
    listing = CliRunner().invoke(main, ["--help"]).stdout
    assert all(f"\n  {name} " in listing for name in COMMANDS)


def test_the_version_is_printed():
    assert re.fullmatch(r"Sketch Analyzer, version [\d.]+\n", CliRunner().invoke(main, ["--version"]).stdout)


def test_a_file_or_an_option_alone_goes_to_the_window(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "sketch_analyzer.app.launch.open_window",
        lambda file, subject, _: opened.append((file and file.name, subject)),
    )
    for arguments in ([], ["photo.jpg"], ["--subject", "car"]):
        CliRunner().invoke(main, arguments)
    assert opened == [(None, "auto"), ("photo.jpg", "auto"), (None, "car")]


def test_an_unknown_command_gets_one_line():
    result = CliRunner().invoke(main, ["lable"])
    assert result.exit_code == 2
    assert result.stderr.splitlines() == [
        "Error: No such command 'lable'; did you mean label? (see: main --help)"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert a.svg", "the name of the file to write (see: main convert --help)"),
        ("author enrol a.svg b.svg", "a name before the files"),
        ("label a.svg --out a.pdf", "use .csv, .ndjson"),
        ("lesson check boat a.svg", "give a .lesson file, or face"),
    ],
)
def test_a_slip_in_the_arguments_is_named(arguments, cause):
    result = CliRunner().invoke(main, arguments.split())
    assert result.exit_code and cause in result.stderr


@pytest.mark.parametrize("group", ["sets", "author"])
def test_a_command_without_its_subcommand_lists_them(group):
    assert "\n  list " in CliRunner().invoke(main, [group]).output


def test_wildcards_are_expanded_for_windows_but_brackets_are_part_of_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a1.png", "a[1].png", "a[1].svg"):
        (tmp_path / name).touch()
    assert expand_wildcards(["a[1].png", "a[1].*", "Why?"]) == ["a[1].png", "a[1].png", "a[1].svg", "Why?"]
