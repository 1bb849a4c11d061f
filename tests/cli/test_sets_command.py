import json
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from sketch_analyzer import read_sketches, write_sketches
from sketch_analyzer.cli import main
from training_sets.generator import generate


@pytest.fixture(autouse=True)
def flowers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sketches(generate("flower", 5), "flowers.ndjson")


def sets(*arguments):
    result = CliRunner().invoke(main, ["sets", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def listed():
    return {line["name"]: line for line in map(json.loads, sets("list", "--json").splitlines())}


def test_a_set_is_added_changed_exported_removed_and_brought_back(home):
    assert "no sets yet" in sets("list")
    assert 'Would make the set "garden", with 5 sketches' in sets(
        "add", "garden", "flowers.ndjson", "--dry-run"
    )
    assert not home.exists()
    assert "New labels: " in sets("add", "garden", "flowers.ndjson", "--relabel", "centre", "heart")
    assert "Added 0 sketches" in sets("add", "garden", "flowers.ndjson")
    sets("rename", "garden", "花")
    assert "Renamed" in sets("relabel", "花", "petal", "Petal")
    assert "Merged" in sets("relabel", "花", "leaf", "STEM")
    sets("relabel", "花", "heart", "--delete")
    assert set(listed()["花"]["labels"]) == {"Petal", "stem"}
    sets("export", "花", "out.ndjson")
    assert {label for sketch in read_sketches("out.ndjson") for label in sketch.labels} == {
        "Petal",
        "stem",
        None,
    }
    sets("remove", "花")
    assert listed() == {}
    sets("undo")
    assert "花: 5 sketches" in sets("list")
    sets("redo")
    assert listed() == {}


def test_a_set_of_labels_alone_is_handed_out():
    sets("add", "hats", "--base", "face", "--label", "hat")
    sets("export", "hats", "hats.ndjson")
    sets("add", "copy", "hats.ndjson")
    assert listed()["copy"] == listed()["hats"] | {"name": "copy"}
    assert {"hat", "mouth"} < set(listed()["copy"]["labels"])


def test_files_added_again_bring_what_is_missing_and_no_renamed_label():
    sets("add", "garden", "flowers.ndjson")
    sets("export", "garden", "out.ndjson")
    labels = listed()["garden"]["labels"]
    sets("relabel", "garden", "centre", "heart")
    sets("relabel", "garden", "stem", "--delete")
    sets("add", "garden", "out.ndjson", "--label", "thorn", "--relabel", "stem", "stalk")
    renamed = {"heart": labels.pop("centre"), "stalk": labels.pop("stem")}
    assert listed()["garden"]["labels"] == labels | renamed | {"thorn": 0}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("add garden missing.ndjson", "missing.ndjson"),
        ("add face flowers.ndjson", "bundled subject"),
        ("add other flowers.ndjson --base horse", "no bundled subject"),
        ("add flowers.ndjson flowers.ndjson", "a name before the files"),
        ("add other flowers.ndjson --relabel stlak stem", 'no label "stlak"; they have centre'),
        ("add garden --base face", "only a new set"),
        ("export garden flowers.ndjson", "already exists"),
        ("export garden out.png", ".ndjson"),
        ("relabel garden thorn spike", 'no label "thorn"'),
        ("relabel garden stem", "either NEW or --delete"),
        ("remove meadow", 'no set "meadow"; you have garden'),
        ("report garden flowers.ndjson --overwrite", ".html"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(arguments, cause):
    sets("add", "garden", "flowers.ndjson")
    before = listed()
    result = CliRunner().invoke(main, ["sets", *arguments.split()], catch_exceptions=False)
    assert result.exit_code != 0
    [line] = result.stderr.splitlines()
    assert cause in line
    assert listed() == before


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.headings, self.text = [], [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        if text.strip():
            (self.headings if self.tags[-1] == "h2" else self.text).append(text)


def test_the_report_stands_alone_and_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.setattr("sketch_analyzer.library.learning_curve.MOST_DRAWS", 1)
    name = '<script>"a/b"</script>'
    sets("add", name, "flowers.ndjson", "--relabel", "petal", "<blink>$花$")
    sets("report", name)
    [page] = map(Page, tmp_path.glob("*report.html"))
    assert page.headings[2:] == ["Confusion matrix", "Learning curve", "Suspect sketches", "Variance study"]
    assert {name, "<blink>$花$", "box aspect"} <= set(page.text)
    assert not {"script", "blink", "link"} & set(page.tags)
    assert page.links
    assert all(link.startswith("data:image/") for link in page.links)


def test_the_report_of_an_empty_set_says_what_is_needed(tmp_path):
    sets("add", "garden", "--label", "petal")
    sets("report", "garden", "out.html")
    assert "Too early to tell" in " ".join(Page(tmp_path / "out.html").text)
