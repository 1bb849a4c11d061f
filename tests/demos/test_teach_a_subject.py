from demos import teach_a_subject


def test_the_demo_teaches_flowers_without_touching_the_users_library(capsys, home):
    teach_a_subject.main()
    output = capsys.readouterr().out
    assert output.count("  petal: ") >= 5
    assert "  heart: " in output
    assert not home.exists()
