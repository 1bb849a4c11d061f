import json
import os
from base64 import b64encode
from contextlib import closing

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from sketch_analyzer import Sketch, SketchError
from sketch_analyzer.avatar import renderer
from sketch_analyzer.avatar.character import open_character
from sketch_analyzer.avatar.names import match_names
from sketch_analyzer.expression import Expression, Pose, Take
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.render.character.exports import Export
from tests.avatar.maker import make, make_vrm, read, spots, write

RED, BLUE = 0, 2


def posed(yaw=0.0, pitch=0.0, roll=0.0, **weights):
    return Expression(dict.fromkeys(NAMES, 0.0) | weights, roll, yaw=yaw, pitch=pitch)


def pictures(path, *expressions):
    with closing(renderer.Renderer(open_character(path), (255, 255, 255))) as drawer:
        return [drawer.draw(expression, (160, 160), quick=True) for expression in expressions]


@pytest.mark.parametrize(
    "name",
    [
        "eyeBlinkLeft",
        "EyeBlink_L",
        "blendShape1.eyeBlink_L",
        "eye_blink.l",
        "EYEBLINKLEFT",
        "L_Eye Blink.001",
    ],
)
def test_a_shape_is_matched_however_it_is_spelt(name):
    assert match_names([name, "eyeBlinkRight", "Shirt_A"]) == {
        "eyeBlinkLeft": (name,),
        "eyeBlinkRight": ("eyeBlinkRight",),
    }


def test_halves_wholes_presets_and_mends_are_matched():
    shapes = ["browInnerUp_L", "browInnerUp_R", "mouthSmile", "Fcl_ALL_Joy", "Fcl_MTH_A", "Key 7", "jaw_L"]
    assert match_names(shapes, {"cheekPuff": ["Key 7"], "jawLeft": [], "tongueOut": ["gone"]}) == {
        "browInnerUp": ("browInnerUp_L", "browInnerUp_R"),
        "mouthSmileLeft": ("mouthSmile",),
        "mouthSmileRight": ("mouthSmile",),
        "cheekPuff": ("Key 7",),
        "A": ("Fcl_MTH_A",),
    }


def test_it_is_textured_and_takes_each_weight_and_turn_on_the_right_side(tmp_path):
    gaze = posed(eyeLookOutLeft=1, eyeLookInRight=1)
    faces = [posed(), posed(eyeBlinkLeft=1), posed(jawOpen=1), posed(yaw=25), posed(pitch=20), gaze]
    rest, wink, gasp, turned, raised, aside = pictures(write(tmp_path / "a.glb", *make()), *faces)
    red, green, blue = rest.getpixel((80, 85))
    assert red > green > blue + 40 and rest.getpixel((2, 2)) == (255, 255, 255)
    assert spots(rest, BLUE)[:, 0].max() > 80 > spots(wink, BLUE)[:, 0].max()
    assert len(spots(gasp, RED)) > 3 * len(spots(rest, RED)) > 0

    def moved(picture, colour):
        return spots(picture, colour).mean(axis=0) - spots(rest, colour).mean(axis=0)

    assert moved(turned, RED)[0] > 5 and moved(raised, RED)[1] < -5
    assert moved(aside, BLUE)[0] > 5 and not moved(aside, RED).any()


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrm_is_driven_through_its_presets_and_its_humanoid_map(tmp_path, version):
    faces = posed(), posed(eyeBlinkLeft=1, eyeBlinkRight=1, jawOpen=1, yaw=25)
    rest, moved = pictures(write(tmp_path / "a.vrm", *make_vrm(version)), *faces)
    assert len(spots(rest, BLUE)) and not len(spots(moved, BLUE))
    assert len(spots(moved, RED)) > 3 * len(spots(rest, RED)) and spots(moved, RED)[:, 0].mean() > 85


def as_text(folder, uri):
    gltf, data = make()
    gltf["buffers"][0]["uri"] = uri
    (folder / "inner/data").mkdir(parents=True)
    for place in ("inner/data/my mesh.bin", "secret.bin"):
        (folder / place).write_bytes(data)
    (folder / "inner/a.gltf").write_text(json.dumps(gltf, indent=1), encoding="utf-8-sig")
    return folder / "inner/a.gltf"


@pytest.mark.parametrize(
    "uri", ["data/my%20mesh.bin", "data:;base64," + b64encode(make()[1]).decode()], ids=len
)
def test_a_gltf_finds_its_data_and_is_exported_whole(tmp_path, uri):
    Export(tmp_path / "out.glb", character=as_text(tmp_path, uri)).write(Take((Pose(Sketch(), posed()),)))
    assert len(open_character(tmp_path / "out.glb").matches) == 4


@pytest.mark.parametrize("uri", ["../secret.bin", "%2e%2e/secret.bin", "..\\secret.bin", "{}", "file://{}"])
def test_a_gltf_never_reaches_outside_its_folder(tmp_path, uri):
    with pytest.raises(SketchError, match="outside its own folder"):
        open_character(as_text(tmp_path, uri.format(tmp_path / "secret.bin")))


@pytest.mark.skipif(os.name != "posix", reason="on Windows, only an administrator may make links")
def test_a_gltf_never_follows_a_link_out_of_its_folder(tmp_path):
    path = as_text(tmp_path, "link.bin")
    path.with_name("link.bin").symlink_to(tmp_path / "secret.bin")
    with pytest.raises(SketchError, match="outside its own folder"):
        open_character(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda gltf: gltf["meshes"][0]["primitives"][0].pop("targets"), "no blend shapes"),
        (lambda gltf: gltf.update(extensionsRequired=["KHR_draco_mesh_compression"]), "Draco"),
        (lambda gltf: gltf["accessors"][0].update(count=10**9), "too large"),
        (lambda gltf: gltf["accessors"][0].update(count=10**4), "damaged"),
        (lambda gltf: gltf["nodes"][2].update(children=[1]), "damaged"),
        (lambda gltf: gltf["nodes"][4].update(mesh=7), "damaged"),
        (lambda gltf: gltf["images"][0].update(bufferView=0), "texture"),
        (lambda gltf: gltf.update(nodes="many"), "damaged"),
        (lambda gltf: gltf["asset"].update(version="1.0"), "not glTF 2"),
    ],
)
def test_a_file_that_cannot_be_posed_gets_one_clear_line(tmp_path, change, cause):
    gltf, data = make()
    change(gltf)
    with pytest.raises(SketchError, match=rf"^\S+a\.glb: .*{cause}[^\n]*$"):
        open_character(write(tmp_path / "a.glb", gltf, data))


@pytest.mark.filterwarnings("error")
def test_a_file_with_any_bytes_changed_opens_or_gets_a_clear_line(tmp_path):
    raw, random, refused = write(tmp_path / "a.glb", *make()).read_bytes(), np.random.default_rng(0), 0
    digits = [index for index, byte in enumerate(raw) if chr(byte).isdigit()]
    for _ in range(150):
        changed = bytearray(raw)
        changed[random.choice(digits)], changed[-random.integers(1, 1500)] = random.choice(list(b"0179")), 255
        (tmp_path / "a.glb").write_bytes(changed)
        try:
            character = open_character(tmp_path / "a.glb")
            character.weights(posed(jawOpen=1)), character.turns(posed(yaw=9))
        except SketchError:
            refused += 1
    assert 0 < refused < 150


def test_a_machine_with_no_opengl_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer.moderngl, "create_context", lambda **_: 1 / 0)
    with pytest.raises(SketchError, match=r"needs OpenGL 3\.3"):
        pictures(write(tmp_path / "a.glb", *make()))


def keys(gltf, data, node, path):
    """The times and the values of one channel of the last animation."""

    def values(index):
        view = gltf["bufferViews"][gltf["accessors"][index]["bufferView"]]
        return np.frombuffer(data, "<f4", view["byteLength"] // 4, view["byteOffset"])

    animation = gltf["animations"][-1]
    (channel,) = (each for each in animation["channels"] if each["target"] == {"node": node, "path": path})
    times, found = (values(animation["samplers"][channel["sampler"]][end]) for end in ("input", "output"))
    return times, found.reshape(len(times), -1)


@pytest.mark.parametrize("by_matrix", [False, True])
def test_the_export_adds_the_take_and_leaves_the_characters_own_data_untouched(tmp_path, by_matrix):
    own, own_data = make()
    if by_matrix:
        own["nodes"][1]["matrix"] = [*np.eye(4)[:3].ravel(), *own["nodes"][1].pop("translation"), 1]
    last = posed(yaw=30, jawOpen=0.5, eyeLookUpLeft=1)
    take = Take((Pose(Sketch(), posed(eyeBlinkLeft=1)), Pose(Sketch(), last, 0.5)), "Scene 1")
    Export(tmp_path / "out.glb", rate=20, character=write(tmp_path / "a.glb", own, own_data)).write(take)
    gltf, data = read(tmp_path / "out.glb")
    assert data.startswith(own_data) and gltf["animations"][0]["name"] == "Scene 1"
    for key in own.keys() - {"buffers", "asset", "scene"} - ({"nodes"} if by_matrix else set()):
        assert gltf[key][: len(own[key])] == own[key]
    assert "matrix" not in gltf["nodes"][1] and gltf["nodes"][1]["translation"] == pytest.approx([0, 0.1, 0])
    times, weights = keys(gltf, data, 4, "weights")
    assert times[[0, 1, -1]] == pytest.approx([0, 1, 1.75])
    assert weights[[0, 1, -1]].tolist() == [[1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0.5, 0]]
    head, eye = (Rotation.from_quat(keys(gltf, data, node, "rotation")[1][-1]) for node in (1, 2))
    assert head.as_rotvec(degrees=True) == pytest.approx([0, 30, 0], abs=1e-3)
    assert eye.apply([0, 0, 1])[1] > 0.3


def test_the_export_never_replaces_the_character(tmp_path):
    path = write(tmp_path / "a.glb", *make())
    with pytest.raises(SketchError, match="the character itself"):
        Export(path, overwrite=True, character=path)


def test_real_characters_open_or_say_why_not(data):
    counts = {"ict-head.glb": 51, "brunette-t.glb": 52, "vrm0-cool-loops.vrm": 6, "vrm0-cool-banana.vrm": 6}
    for name, count in counts.items():
        character = open_character(data / "characters" / name)
        assert len(character.matches) == count
        assert any(w.any() for w in character.weights(posed(jawOpen=1)).values())
    for name, cause in {"vroid.glb": "meshopt", "vrm1-isBinary.vrm": "no blend shapes"}.items():
        with pytest.raises(SketchError, match=cause):
            open_character(data / "characters" / name)
