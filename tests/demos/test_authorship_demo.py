from demos import authorship


def test_the_demo_names_each_hand_and_catches_the_forgery(capsys, home):
    authorship.main()
    output = capsys.readouterr().out
    for letter in "ABC":
        assert f"by Author {letter}: Author {letter}" in output
    assert "by Author D: someone new" in output
    assert "A sixth signature: Probably genuine" in output
    assert "copy: Probably not genuine" in output
    assert not home.exists()
