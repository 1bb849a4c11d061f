from demos import face_rig, live_labelling


def test_the_face_rig_demo_names_each_emotion(capsys):
    face_rig.main()
    emotions = dict(line.split()[:2] for line in capsys.readouterr().out.splitlines())
    assert len(emotions) == 20
    wanted = {"calm": "neutral", "grin": "happy", "sad": "sad", "furious": "angry", "surprised": "surprised"}
    wanted |= {"crying": "crying", "afraid": "afraid", "disgusted": "disgusted"}
    assert wanted.items() <= emotions.items()


def test_the_live_labelling_demo_ends_with_a_whole_face(capsys):
    live_labelling.main()
    first, *_, parts = capsys.readouterr().out.splitlines()
    assert first.startswith("stroke  1")
    assert all(part in parts for part in ("head", "left eye", "right eye", "nose", "mouth"))
