import socket
from select import select

from pythonosc.osc_packet import OscPacket


class Listener(socket.socket):
    """A VMC receiver on this machine's loopback."""

    def __init__(self):
        super().__init__(socket.AF_INET, socket.SOCK_DGRAM)
        self.bind(("127.0.0.1", 0))
        self.settimeout(5)
        self.address = f"127.0.0.1:{self.getsockname()[1]}"
        self.packets = []

    def frame(self):
        """The (address, arguments) of each message, up to the next Apply."""
        messages = []
        while not messages or messages[-1][0] != "/VMC/Ext/Blend/Apply":
            self.packets.append(self.recv(65536))
            messages += [(m.message.address, m.message.params) for m in OscPacket(self.packets[-1]).messages]
        return messages

    def values(self):
        return dict(arguments for address, arguments in self.frame() if address == "/VMC/Ext/Blend/Val")

    def drain(self):
        """Throws away the packets that have come, and counts them."""
        count = 0
        while select([self], [], [], 0)[0]:
            count += bool(self.recv(65536))
        return count
