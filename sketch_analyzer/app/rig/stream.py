"""The tab's stream to a real rig."""

from functools import partial

from sketch_analyzer.app.rig.preferences import Preferences
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import LinkButton, Switch, Widget
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.poses import Follower
from sketch_analyzer.expression.vmc import VmcSender, parse_address


class Stream:
    """Off until the user turns it on, in each run: it is on from the start only if given an `address`."""

    def __init__(self, services: Services, preferences: Preferences, address: str | None) -> None:
        self._services = services
        self._preferences = preferences
        self._given = address
        self._sender = None if address is None else VmcSender(address)
        self._frozen = False
        self._sent = Expression()
        self._follower = Follower()

    @property
    def on(self) -> bool:
        return self._sender is not None

    @property
    def address(self) -> str:
        return self._given or self._preferences.values.address

    def tick(self, seconds: float, shown: Expression) -> None:
        if not self._sender:
            return
        if self._frozen:
            self._follower = Follower(self._sent)
        else:
            self._sent = self._follower.step(shown, seconds, steer=True)
        self._sender.arkit = self._preferences.values.arkit
        try:
            self._sender.send(self._sent)
        except SketchError:
            self.switch(False)
            raise

    def switch(self, on: bool) -> None:
        if self._sender:
            self._sender.close()
        self._sender, self._frozen = None, False
        if on:  # Looking a name up may take seconds.
            self._services.background.run(self, partial(VmcSender, self.address), self._start)

    def freeze(self, frozen: bool) -> None:
        self._frozen = frozen and self.on

    def toggle_freeze(self) -> None:
        self.freeze(not self._frozen)

    def widgets(self) -> list[Widget]:
        """The switch and, under it, the address while it is off or the options while it is on."""
        hint = "Send the face live to your avatar, in a program that takes VMC (Virtual Motion Capture)"
        switch = Switch("Stream (VMC)", self.on, self.switch, hint)
        if not self.on:
            hint = (
                "Where the stream goes: 127.0.0.1 is this computer, then comes the port. Click to change it"
            )
            return [switch, LinkButton(f"Address: {self.address}", self._ask_address, "left", hint)]
        names = "On: all 52 ARKit weights, for Perfect Sync avatars. Off: VRM's presets"
        freeze = "Keep the avatar as it is while you redraw a part (F)"
        return [
            switch,
            Switch("ARKit names", self._preferences.values.arkit, self._name_by_arkit, names),
            Switch("Freeze", self._frozen, self.freeze, freeze),
        ]

    def _name_by_arkit(self, on: bool) -> None:
        self._preferences.change(arkit=on)

    def _start(self, sender: VmcSender) -> None:
        self._sender = sender

    def _ask_address(self) -> None:
        def accept(address: str) -> None:
            parse_address(address)
            self._given = None
            self._preferences.change(address=address)

        note = (
            "HOST:PORT. 127.0.0.1 is this computer, and most avatar programs listen on port 39539 or 39540."
        )
        self._services.ask.text("Where should the stream go?", accept, self.address, note)
