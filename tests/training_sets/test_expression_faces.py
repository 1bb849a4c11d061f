from collections import Counter

from training_sets.labels.expression_faces import expression_faces


def test_traced_faces_get_one_mouth_and_eyes_on_their_own_sides(data, tmp_path):
    folder = tmp_path / "expressions/train"
    folder.mkdir(parents=True)
    for picture in sorted(data.glob("expressions/train/*/00[0-3].jpg")):
        (folder / f"{picture.parent.name}-{picture.name}").write_bytes(picture.read_bytes())
    faces = expression_faces(tmp_path)
    assert len(faces) >= 8 and any("left eyebrow" in face.labels for face in faces)
    for face in faces:
        middles = {label: s.points.mean(axis=0) for label, s in zip(face.labels, face.strokes, strict=True)}
        assert Counter(face.labels)["mouth"] == 1
        assert (
            middles["left eye"][0] < middles["right eye"][0] and middles["mouth"][1] > middles["left eye"][1]
        )
