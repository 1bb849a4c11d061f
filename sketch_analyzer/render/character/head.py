"""The character's head, hair and shoulders."""

from sketch_analyzer.expression.arkit import Weights, both_sides
from sketch_analyzer.render.character.shapes import SHADE, crease, fill, glow, gradient, group
from sketch_analyzer.render.character.viewpoint import Viewpoint

GRADIENTS = "".join(
    [
        gradient(
            "skin",
            "radial",
            'cx="-22" cy="-14" r="205"',
            (0, "#fdd5b2", 1),
            (0.6, "#f8c39c", 1),
            (0.85, "#eba67e", 1),
            (1, "#d98c66", 1),
        ),
        gradient("neck", "linear", 'x1="0" y1="160" x2="0" y2="225"', (0, "#c57554", 1), (1, "#efb089", 1)),
        gradient(
            "hair", "linear", 'x1="-90" y1="-220" x2="60" y2="-20"', (0, "#7d3f2b", 1), (1, "#47221d", 1)
        ),
        gradient(
            "jumper", "linear", 'x1="-120" y1="190" x2="120" y2="290"', (0, "#6f68f2", 1), (1, "#4038c7", 1)
        ),
    ]
)

SHOULDERS = "".join(
    [
        fill("M-165 275C-160 225 -115 205 -48 192H48C115 205 160 225 165 275Z", "url(#jumper)"),
        fill("M-66 196Q-56 183 -40 184H40Q56 183 66 196C58 256 -58 256 -66 196Z", "#342da8"),
        fill("M-41 110H41V180Q42 192 47 197C36 232 -36 232 -47 197Q-42 192 -41 180Z", "url(#neck)"),
    ]
)

_EAR = "".join(
    [
        fill("M128 -8C150 -32 176 -16 173 14C171 42 152 60 128 52Z", "#efad86"),
        glow("blush", 154, 18, 18, 28, 0.4),
        crease((144, 2), (171, -14), (155, 34), 6, SHADE, 0.8),
    ]
)
_BACK = fill(
    "M0 -205C110 -205 176 -135 174 -40C173 20 186 70 170 112C158 144 118 158 70 150"
    "H-70C-118 158 -158 144 -170 112C-186 70 -173 20 -174 -40C-176 -135 -110 -205 0 -205Z",
    "#3d1d19",
)
_HAIRLINE = (
    "M-143 4C-138 -40 -134 -88 -112 -114C-60 -112 12 -120 52 -152"
    "C72 -124 100 -114 119 -100C134 -70 140 -36 143 4"
)
FRINGE = "".join(
    [
        group(
            "translate(0 9) scale(.975 1)", fill(_HAIRLINE + "L146 -110L60 -180H-60L-146 -110Z", SHADE, 0.38)
        ),
        fill(
            _HAIRLINE + "C150 -14 164 -24 174 -22C184 -110 150 -186 66 -198"
            "C30 -222 -46 -222 -100 -190C-160 -154 -182 -90 -174 -22C-164 -24 -150 -14 -143 4Z",
            "url(#hair)",
        ),
        glow("sheen", -52, -168, 76, 30, 0.55),
        crease((46, -190), (-40, -204), (-118, -140), 6, "#b0684a", 0.6),
        crease((44, -174), (-10, -146), (-84, -138), 5, "#b0684a", 0.45),
        crease((76, -180), (132, -160), (148, -100), 5, "#b0684a", 0.4),
        crease((52, -152), (64, -170), (66, -198), 4, "#331613", 0.7),
        crease((-112, -114), (-142, -110), (-160, -60), 4, "#331613", 0.45),
        group(
            "translate(122 -122) rotate(48)",
            '<rect x="-24" y="-6" width="48" height="12" rx="6" fill="#ffc247"/>',
            glow("light", -6, -2, 14, 3, 0.9),
        ),
    ]
)


def head(weights: Weights, view: Viewpoint) -> str:
    """Everything behind the features. The chin drops with the jaw, and the cheeks fill with a smile."""
    jaw = weights["jawOpen"]
    chin = (
        156 + 34 * jaw + 4 * both_sides(weights, "mouthLowerDown") + (25 if view.down > 0 else 45) * view.down
    )
    shift = 14 * (weights["jawLeft"] - weights["jawRight"]) + 75 * view.right
    left, right = (
        145 + 7 * weights["mouthSmile" + side] + 26 * weights["cheekPuff"] - 6 * jaw
        for side in ("Left", "Right")
    )
    outline = (
        f"M-140 -60C-140 -200 140 -200 140 -60L142 10"
        f"C{left:.1f} {100 + 8 * jaw:.1f} {shift + 72:.1f} {chin:.1f} {shift:.1f} {chin:.1f}"
        f"C{shift - 72:.1f} {chin:.1f} {-right:.1f} {100 + 8 * jaw:.1f} -142 10Z"
    )
    worry = weights["browInnerUp"]
    return "".join(
        [
            group(view.behind(), _BACK),
            # The ear that the head turns towards goes behind the cheek.
            *(
                group(f"scale({side} 1) translate({-75 * max(side * view.right, 0):.1f} 0)", _EAR)
                for side in (1, -1)
            ),
            fill(outline, "url(#skin)"),
            glow("light", shift - 4, chin - 20, 30, 12, 0.35),
            group(view.on_face(0, -92), crease((-24, -92), (0, -100), (24, -92), 2.4, SHADE, 0.55 * worry)),
        ]
    )
