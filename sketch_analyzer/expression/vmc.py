"""Streaming an expression to another program over the VMC protocol: OSC messages in UDP packets."""

import socket
import time
from urllib.parse import urlsplit

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.arkit import SIDES, capitalised
from sketch_analyzer.expression.presets import vrm_presets
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.expression.turns import Turn, eye_turn

PORT = 39539  # Where a program that shows an avatar usually listens.
_MESSAGES_A_PACKET = 22  # Keeps a packet within one Ethernet frame.
# A bone's message must give its place too. These are usual ones, in metres from the neck or the head.
_BONE_PLACES = {"Head": (0.0, 0.08, 0.0), "LeftEye": (-0.02, 0.06, 0.03), "RightEye": (0.02, 0.06, 0.03)}
EYE_REACH = 15  # Degrees. The large eyes of most VRM avatars leave their sockets at much more.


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


def _bone(name: str, turn: Turn) -> OscMessage:
    x, y, z, w = turn.quaternion()
    # Unity's axes are glTF's with x reversed.
    return build_msg("/VMC/Ext/Bone/Pos", [name, *_BONE_PLACES[name], x, -y, -z, w])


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
        """Sends every weight, zeros too, and the turns of the head and the eyes."""
        weights = expression.weights
        if self.arkit:
            # Receivers match names exactly, and avatars come in both spellings.
            values = {spelt: weights[name] for name in weights for spelt in (name, capitalised(name))}
        else:
            values = {"Neutral": 0.0} | vrm_presets(weights)
        # A receiver keeps the last value of each name, so a switch of names must clear the old ones.
        cleared, self._sent = dict.fromkeys(self._sent, 0.0), values
        messages = [
            build_msg("/VMC/Ext/OK", [1]),
            build_msg("/VMC/Ext/T", [time.monotonic() - self._started]),
            _bone("Head", expression.turn),
            *(_bone(side + "Eye", eye_turn(weights, side, EYE_REACH)) for side in SIDES),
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
