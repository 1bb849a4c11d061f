"""Streaming an expression to another program over the VMC protocol: OSC messages in UDP packets."""

import socket
import time
from math import cos, radians, sin
from urllib.parse import urlsplit

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.arkit import Weights, both_sides, capitalised
from sketch_analyzer.expression.emotions import emotion_strengths
from sketch_analyzer.expression.result import Expression

PORT = 39539  # Where a program that shows an avatar usually listens.
_MESSAGES_A_PACKET = 24  # Keeps a packet within one Ethernet frame.
# A bone's message must give its place too. This is a usual height of a head above its neck, in metres.
_HEAD_PLACE = (0.0, 0.08, 0.0)


def parse_address(text: str) -> tuple[str, int]:
    """The host and port of `HOST:PORT`, or of `HOST` alone."""
    try:
        parts = urlsplit(f"//{text.strip()}")
        if (
            parts.hostname
            and parts.port != 0
            and parts.netloc == text.strip()
            and not parts.hostname.isdigit()
        ):
            return parts.hostname, parts.port or PORT
    except ValueError:
        pass
    raise SketchError(f"{text!r} is no VMC address: give HOST:PORT, such as 127.0.0.1:{PORT}")


def vrm_presets(weights: Weights) -> dict[str, float]:
    """The nearest that VRM's presets can come, under the VRM 0 names that VMC requires."""
    feels = emotion_strengths(weights)
    jaw, funnel = weights["jawOpen"], weights["mouthFunnel"]
    leftward = (weights["eyeLookOutLeft"] + weights["eyeLookInRight"]) / 2
    rightward = (weights["eyeLookInLeft"] + weights["eyeLookOutRight"]) / 2
    return {
        "Neutral": 0.0,
        # Most avatars shut their eyes for Joy, so it is kept for a smile with both eyes shut.
        "Joy": feels["happy"] * (laughing := min(weights["eyeBlinkLeft"], weights["eyeBlinkRight"])),
        "Fun": feels["happy"] * (1 - laughing),
        "Angry": feels["angry"],
        "Sorrow": feels["sad"],
        "Surprised": feels["surprised"],
        "A": jaw * (1 - funnel),
        "I": both_sides(weights, "mouthStretch"),
        "U": weights["mouthPucker"],
        "E": both_sides(weights, "mouthLowerDown") * (1 - jaw),
        "O": jaw * funnel,
        "Blink": 0.0,
        "Blink_L": weights["eyeBlinkLeft"] - feels["happy"] * laughing,
        "Blink_R": weights["eyeBlinkRight"] - feels["happy"] * laughing,
        "LookUp": both_sides(weights, "eyeLookUp"),
        "LookDown": both_sides(weights, "eyeLookDown"),
        "LookLeft": max(leftward - rightward, 0.0),
        "LookRight": max(rightward - leftward, 0.0),
    }


class VmcSender:
    """Sends expressions to `address`, as VRM presets or, with `arkit`, under ARKit's names."""

    def __init__(self, address: str, arkit: bool = False) -> None:
        self.address, self.arkit = address, arkit
        host, port = parse_address(address)
        try:
            # IPv4 first: a name such as localhost has both kinds, and VMC programs listen on IPv4.
            family, _, _, _, target = min(socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM))
            self._socket = socket.socket(family, socket.SOCK_DGRAM)
        except (OSError, UnicodeError) as error:
            raise SketchError(f"cannot stream to {address}: {error}") from error
        self._target = target
        self._started = time.monotonic()
        self._sent: dict[str, float] = {}

    def send(self, expression: Expression) -> None:
        """Sends every weight, zeros too, and the head's roll."""
        weights = expression.weights
        values = (
            {capitalised(name): weights[name] for name in weights} if self.arkit else vrm_presets(weights)
        )
        # A receiver keeps the last value of each name, so a switch of names must clear the old ones.
        cleared, self._sent = dict.fromkeys(self._sent, 0.0), values
        # Unity's axes are left-handed and the avatar faces +z, so a turn about +z is clockwise to the viewer.
        half = radians(expression.roll) / 2
        messages = [
            build_msg("/VMC/Ext/OK", [1]),
            build_msg("/VMC/Ext/T", [time.monotonic() - self._started]),
            build_msg("/VMC/Ext/Bone/Pos", ["Head", *_HEAD_PLACE, 0.0, 0.0, sin(half), cos(half)]),
            *(
                build_msg("/VMC/Ext/Blend/Val", [name, float(value)])
                for name, value in (cleared | values).items()
            ),
            build_msg("/VMC/Ext/Blend/Apply", []),
        ]
        for start in range(0, len(messages), _MESSAGES_A_PACKET):
            bundle = OscBundleBuilder(IMMEDIATELY)
            for message in messages[start : start + _MESSAGES_A_PACKET]:
                bundle.add_content(message)
            try:
                self._socket.sendto(bundle.build().dgram, self._target)
            except OSError as error:
                raise SketchError(f"cannot stream to {self.address}: {error.strerror}") from error

    def close(self) -> None:
        self._socket.close()
