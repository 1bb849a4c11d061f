import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps, PngImagePlugin
from scipy.spatial.transform import Rotation

from benchmarks.class_pictures import classroom
from benchmarks.photos import clean, ink_of, photo
from sketch_analyzer import Sketch, SketchError, read_sketches, write_sketches
from sketch_analyzer.formats.colouring import filled_shapes


def arc(x, y, radius, start=0.0, stop=2 * np.pi):
    angles = np.linspace(start, stop, 60)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


FACE = Sketch([arc(50, 50, 50), arc(50, 50, 28, 0.4, 2.6), arc(32, 36, 9), arc(68, 34, 6)])


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def trace(save):
    def trace(image, kind="PNG", smoothing="low", **options):
        (sketch,) = read_sketches(save(f"picture.{kind}", encoded(image, kind, **options)), smoothing)
        return [stroke.points for stroke in sketch.strokes]

    return trace


def drawn(*lines, pen=4):
    ink = ink_of([np.array(line, float) for line in lines], (300, 300), pen)
    return Image.fromarray((255 - 255 * ink).astype(np.uint8))


def assert_follows(traced, lines, within):
    """The same strokes, in any order."""
    assert len(traced) == len(lines)
    for line in lines:
        apart = [shapely.LineString(line).hausdorff_distance(shapely.LineString(other)) for other in traced]
        assert min(apart) < within


def coloured(grey, ink, paper):
    return ImageOps.colorize(grey, ink, paper)


def transparent(grey, ink):
    image = Image.new("RGBA", grey.size, ink)
    image.putalpha(ImageOps.invert(grey))
    return image


def ruled(grey):
    paper = np.full((grey.height, grey.width, 3), 255, np.uint8)
    paper[30::24], paper[:, 9] = (64, 160, 255), (255, 0, 128)
    return Image.composite(Image.fromarray(paper), Image.new("RGB", grey.size, "navy"), grey)


LOOKS = {
    "on a note app's ruled page": ruled,
    "black on white": lambda grey: grey,
    "one bit": lambda grey: grey.convert("1", dither=Image.Dither.NONE),
    "sixteen bits": lambda grey: Image.fromarray(np.asarray(grey).astype(np.uint16) * 200 + 9000),
    "palette": lambda grey: coloured(grey, "navy", "ivory").quantize(8),
    "faint": lambda grey: coloured(grey, "#e4e4e4", "white"),
    "yellow on white": lambda grey: coloured(grey, "yellow", "white"),
    "light on dark": lambda grey: coloured(grey, "white", "darkgreen"),
    "pencil beside a scanner's lid": lambda grey: ImageOps.expand(
        ImageOps.crop(coloured(grey, "#d8d8d8", "white"), (5, 0, 0, 3)), (5, 0, 0, 3), "black"
    ),
    "pencil in a black frame": lambda grey: ImageOps.expand(
        ImageOps.crop(coloured(grey, "#d8d8d8", "white"), 3), 3, "black"
    ),
    "black on nothing": lambda grey: transparent(grey, "black"),
    "white on nothing": lambda grey: transparent(grey, "white"),
}


@pytest.mark.parametrize("look", LOOKS)
def test_any_ink_on_any_paper_gives_the_same_strokes(trace, look):
    image, lines = clean(FACE, 300)
    assert_follows(trace(LOOKS[look](image)), lines, 2)


@pytest.mark.parametrize(
    ("kind", "side", "pen"), [("JPEG", 300, 1), ("WEBP", 300, 10), ("PNG", 64, 1.5), ("JPEG", 1800, 9)]
)
def test_any_size_and_pen_gives_strokes_in_the_pictures_own_pixels(trace, kind, side, pen):
    image, lines = clean(FACE, side, pen)
    assert_follows(trace(image, kind), lines, max(side / 120, 1))


@pytest.mark.parametrize("negative", [False, True])
def test_a_sideways_photo_of_a_ruled_page_on_a_desk_gives_only_the_drawing(trace, negative):
    image, lines = photo(FACE, 700)
    exif = Image.Exif()
    exif[0x0112] = 6
    image = (ImageOps.invert(image) if negative else image).transpose(Image.Transpose.ROTATE_90)
    assert_follows(trace(image, "JPEG", exif=exif), lines, 4)


@pytest.mark.parametrize("kind", ["TIFF", "BMP", "GIF", "AVIF", "JFIF"])
def test_other_kinds_of_picture_are_read(save, kind):
    image, lines = clean(FACE, 300)
    (sketch,) = read_sketches(save(f"face.{kind}", encoded(image, kind.replace("JFIF", "JPEG"))))
    assert_follows([stroke.points for stroke in sketch.strokes], lines, 2)


def test_a_phones_heic_is_read():
    (sketch,) = read_sketches(Path(__file__).with_name("face.heic"))  # No encoder is installed to make it.
    assert_follows([stroke.points for stroke in sketch.strokes], clean(FACE, 300)[1], 2)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_each_page_is_a_drawing_and_a_blank_one_is_named(save, kind):
    image, lines = clean(FACE, 300)
    others = [Image.new("L", (300, 300), "white"), drawn([(20, 50), (280, 250)])]
    path = save(f"class.{kind}", encoded(image, kind, save_all=True, append_images=others, resolution=96))
    with pytest.warns(UserWarning, match="page 2: left out as blank"):
        face, line = read_sketches(path)
    assert_follows([stroke.points for stroke in face.strokes], lines, 2)
    assert len(line.strokes) == 1


@pytest.mark.parametrize("kind", ["PDF", "TIFF", "GIF", "BMP"])
def test_half_a_file_is_refused(refusal, kind):
    whole = encoded(clean(FACE, 300)[0], kind)
    assert "cut off" in refusal(f"half.{kind}", whole[: len(whole) // 2])


def test_an_editors_long_history_in_a_png_is_no_obstacle(trace):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("history", "edit " * 500_000, zip=True)
    assert len(trace(clean(FACE, 300)[0], pnginfo=notes)) == 4


@pytest.mark.parametrize(
    ("colouring", "paper", "lit"),
    [
        ("none", "lined", False),
        ("none", "squared", True),
        ("flat", "plain", True),
        ("flat", "squared", False),
        ("crayon", "plain", False),
        ("crayon", "lined", True),
    ],
)
def test_a_face_coloured_in_on_crooked_ruled_paper_is_its_outlines(trace, colouring, paper, lit):
    image, lines = classroom(FACE, colouring, paper, seed=len(colouring + paper), side=600, lit=lit)
    assert_follows(trace(image, "JPEG", quality=85), lines, 5)


@pytest.mark.parametrize("pen", ["#143cbe", "#146e32"])
def test_the_soft_edge_of_a_coloured_pen_is_no_colouring(save, pen):
    image, lines = clean(FACE, 400, 2)
    (sketch,) = read_sketches(save("face.jpg", encoded(coloured(image, pen, "white"), "JPEG")))
    assert_follows([stroke.points for stroke in sketch.strokes], lines, 3)
    assert not filled_shapes(sketch)


def painted(ground="white", face="gold", eyes="white", pens=("black",) * 4, side=400):
    """The face as a painting program makes it, and its lines. With no pen, a shape has no outline."""
    image, lines = Image.new("RGB", (side, side), ground), clean(FACE, side)[1]
    for line, fill in zip(lines, (face, None, eyes, eyes), strict=True):
        if fill:
            ImageDraw.Draw(image).polygon(line.ravel().tolist(), fill)
    for line, pen in zip(lines, pens, strict=True):
        if pen:
            image.paste(pen, mask=Image.fromarray((255 * ink_of([line], image.size, 4)).astype(np.uint8)))
    return image, lines


PAINTINGS = {
    "dark": {"face": "saddlebrown", "eyes": "skyblue"},
    "grey": {"face": "darkgrey"},
    "on a coloured ground": {"ground": "skyblue"},
    "in coloured lines": {"pens": ("black", "red", "blue", "blue")},
    "in a darker shade": {"face": "pink", "pens": ("darkred",) * 4},
    "with no outline": {"eyes": None, "pens": (None, "black", "black", "black")},
}


@pytest.mark.parametrize("painting", PAINTINGS)
def test_flat_colour_neither_hides_lines_nor_invents_them(trace, painting):
    image, lines = painted(**PAINTINGS[painting])
    assert_follows(trace(image), lines, 4)


def test_the_colours_of_lines_and_of_colouring_are_kept(save):
    image, lines = painted(face="#ffd700", pens=("black", "#e00000", "black", "black"))
    (sketch,) = read_sketches(save("face.png", encoded(image)))
    assert [stroke.colour for stroke in sketch.strokes] == [None, "#e00000", None, None]
    fills = [(colour, shapely.Polygon(outline).area) for colour, outline in filled_shapes(sketch)]
    head, _, left, right = (pytest.approx(shapely.Polygon(line).area, rel=0.1) for line in lines)
    assert fills == [("#ffd700", head), ("#ffffff", left), ("#ffffff", right)]


@pytest.mark.parametrize(
    ("box", "colour", "width"),
    [
        pytest.param((4, 4, 395, 395), "grey", 1, id="thin frame"),
        pytest.param((9, 9, 390, 390), "black", 3, id="frame in the pen's colour"),
        pytest.param((25, 30, 375, 370), "blue", 2, id="worksheet's frame"),
        pytest.param((-9, -9, 90, 409), "red", 2, id="margin through the drawing"),
    ],
)
def test_a_frame_or_a_margin_is_no_part_of_the_drawing(trace, box, colour, width):
    face, lines = clean(FACE, 300)
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rectangle(box, outline=colour, width=width)
    image.paste("black", (50, 50), ImageOps.invert(face))
    assert_follows(trace(image), [line + 50 for line in lines], 3)


@pytest.mark.parametrize("colour", ["lightblue", "black"])
def test_pupils_on_the_lines_of_squared_paper_are_kept(trace, colour):
    image = Image.new("RGB", (440, 440), "white")
    for place in range(0, 440, 20):
        ImageDraw.Draw(image).rectangle((place, place, 440, 440), outline=colour)
        ImageDraw.Draw(image).rectangle((0, 0, place, place), outline=colour)
    image = image.rotate(1.3, Image.Resampling.BILINEAR, center=(220, 220)).crop((20, 20, 420, 420))
    ImageDraw.Draw(image).circle((200, 200), 150, outline="black", width=4)
    for x in (140, 250):
        ImageDraw.Draw(image).circle((x, 160), 4, "black")
    _, *pupils = trace(image)
    assert sorted(pupil.mean(axis=0)[0] for pupil in pupils) == pytest.approx([140, 250], abs=2)


@pytest.mark.parametrize(("tilt", "turn", "desk"), [(35, 0, (120, 80, 50)), (25, 15, (90, 90, 90))])
def test_a_page_photographed_at_an_angle_is_seen_from_above(trace, tilt, turn, desk):
    face, lines = painted(side=300)
    page = Image.new("RGB", (360, 480), "white")
    page.paste(face, (30, 90))
    # A phone's camera, 800 pixels from the middle of the page.
    rotation = Rotation.from_euler("zx", [turn, tilt], degrees=True).as_matrix()
    pose = np.column_stack([rotation[:, :2], rotation[:, :2] @ [-180, -240] + [0, 0, 800]])
    terms = np.linalg.inv([[595, 0, 350], [0, 595, 260], [0, 0, 1]] @ pose).ravel()
    view = Image.Transform.PERSPECTIVE, terms[:8] / terms[8], Image.Resampling.BICUBIC
    traced = trace(page.transform((700, 520), *view, fillcolor=desk), "JPEG", quality=90)
    scale = np.ptp(lines[0][:, 0]) / np.ptp(traced[0][:, 0])
    assert_follows([scale * (line - traced[0].min(axis=0)) + 15 for line in traced], lines, 6)


def test_ink_in_a_hard_shadow_is_kept(trace):
    image, lines = clean(FACE, 400)
    light = np.where(np.indices((400, 400)).sum(axis=0) > 380, 0.45, 0.9)
    assert_follows(trace(Image.fromarray((np.asarray(image) * light).astype(np.uint8))), lines, 4)


def test_grainy_pencil_gives_whole_strokes(trace):
    image, lines = clean(FACE, 900, 6)
    grain = np.random.default_rng(0).random((450, 450)).repeat(2, 0).repeat(2, 1) < 0.6
    assert_follows(
        trace(Image.fromarray((255 - (255 - np.asarray(image)) * grain * 0.3).astype(np.uint8))), lines, 8
    )


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([[(20, 20), (280, 270)], [(30, 260), (270, 40)]], id="cross"),
        pytest.param([[(20, 100), (280, 200)], [(20, 200), (280, 100)]], id="shallow cross"),
        pytest.param([[(20, 50), (280, 50)], [(150, 50), (150, 250)]], id="tee"),
        pytest.param([arc(110, 150, 80), arc(190, 150, 80)], id="rings"),
        pytest.param([[(2, 2), (298, 2), (298, 298), (2, 298), (2, 2)], arc(150, 150, 40)], id="tight crop"),
    ],
)
def test_strokes_run_on_through_crossings(trace, lines):
    assert_follows(trace(drawn(*lines)), lines, 5)


def test_a_loop_is_closed_over_a_small_gap_and_comes_before_what_it_holds(trace):
    outline, inner = trace(drawn(arc(150, 150, 20), arc(150, 150, 120, 0.08)))
    assert (outline[0] == outline[-1]).all()
    assert np.ptp(outline) > 5 * np.ptp(inner)


def test_a_dot_is_one_point_and_a_filled_pupil_is_its_outline(trace):
    image = drawn(arc(150, 150, 120), [(100, 100)])
    ImageDraw.Draw(image).circle((200, 100), 16, fill=0)
    _, pupil, dot = trace(image)
    assert dot == pytest.approx(np.array([[100, 100]]), abs=1.5)
    assert np.hypot(*(pupil - [200.5, 100.5]).T) == pytest.approx(14, abs=2)


def test_each_level_of_smoothing_takes_out_more_wobble(trace):
    x = np.arange(20, 280.0)
    image = drawn(np.column_stack([x, 150 + 4 * np.sin(x / 4)]), pen=2)
    low, medium, high = (
        trace(image, smoothing=level)[0][20:-20, 1].std() for level in ("low", "medium", "high")
    )
    assert low > 1.2 * medium > 2 * high
    with pytest.raises(SketchError, match="low, medium, high"):
        trace(image, smoothing="extreme")


@pytest.mark.parametrize("suffix", [".ndjson", ".svg", ".inkml"])
def test_our_own_picture_reads_back_and_stays_known_as_traced(tmp_path, suffix):
    write_sketches([FACE], tmp_path / "face.png")
    write_sketches(read_sketches(tmp_path / "face.png"), tmp_path / f"face{suffix}")
    (sketch,) = read_sketches(tmp_path / f"face{suffix}")
    assert (len(sketch.strokes), sketch.traced) == (4, True)


@pytest.mark.parametrize(
    "image",
    [
        Image.new("L", (200, 100), "white"),
        Image.new("RGB", (1, 1)),
        Image.new("L", (3000, 1), "grey"),
        Image.new("RGBA", (50, 50)),
        pytest.param(photo(Sketch(), 500)[0], id="photo of an empty page"),
    ],
)
def test_a_blank_picture_is_refused(refusal, image):
    assert "blank" in refusal("blank.png", encoded(image))


@pytest.mark.parametrize("side", [12_000, 100_000])
def test_a_huge_picture_is_refused_by_its_header(refusal, side):
    small = encoded(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    huge = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    assert "120,000,000 pixels" in refusal("huge.png", huge)


def test_real_scans_and_photos_give_their_drawing_and_not_its_surroundings(data):
    assert 20 < len(read_sketches(data / "formats/scan-house.png")[0].strokes) < 70
    diagram = read_sketches(data / "formats/photo-diagram-2.jpg")[0]
    heights = np.array([stroke.points[:, 1].mean() for stroke in diagram.strokes])
    assert len(heights) > 100
    assert ((heights > 700) & (heights < 1450)).mean() > 0.97
