import socket

import pytest
from pythonosc.osc_packet import OscPacket


class Listener:
    """A VMC receiver on this machine's loopback."""

    def __init__(self, receiver):
        self.receiver = receiver
        self.address = f"127.0.0.1:{receiver.getsockname()[1]}"
        self.packets = []

    def frame(self):
        """The (address, arguments) of each message, up to the next Apply."""
        messages = []
        while not messages or messages[-1][0] != "/VMC/Ext/Blend/Apply":
            self.packets.append(self.receiver.recv(65536))
            messages += [(m.message.address, m.message.params) for m in OscPacket(self.packets[-1]).messages]
        return messages

    def values(self):
        return dict(arguments for address, arguments in self.frame() if address == "/VMC/Ext/Blend/Val")


@pytest.fixture
def listener():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        receiver.settimeout(5)
        yield Listener(receiver)
