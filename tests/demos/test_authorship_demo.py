from demos import authorship
from sketch_analyzer import read_sketches


def test_the_demo_names_each_hand_and_catches_the_forgery(capsys, home, tmp_path):
    authorship.main(str(tmp_path / "class.ndjson"))
    assert len(read_sketches(tmp_path / "class.ndjson")) == 9
    output = capsys.readouterr().out
    for letter in "ABC":
        assert f"by Author {letter}: Author {letter}" in output
    assert "by Author D: someone new" in output
    assert "A sixth signature: Probably genuine" in output
    assert "copy: Probably not genuine" in output
    assert not home.exists()
