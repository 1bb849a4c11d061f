"""The class game: one pupil draws unseen, and the class plays against the computer at guessing who."""

from collections.abc import Callable
from functools import lru_cache, partial

from sketch_analyzer.app.authors.enrolled import Enrolled, offer_names
from sketch_analyzer.app.authors.enrolment import ENOUGH, Enrolment
from sketch_analyzer.app.authors.game import LENGTHS, SOMEONE_NEW, GuessingGame, GuessingRound, names_in
from sketch_analyzer.app.authors.game_display import Announcement, Scoreboard
from sketch_analyzer.app.authors.person_menu import PersonMenu
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import (
    Bar,
    Button,
    Card,
    LinkButton,
    MenuItem,
    Picker,
    Switch,
    Text,
    Widget,
    invitation,
    theme,
)
from sketch_analyzer.authorship import Identification
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Author
from sketch_analyzer.render.pictures import thumbnail
from sketch_analyzer.wording import counted, key, probability


class GamePage:
    """The players are those of the list that was pasted, or else everyone who is enrolled."""

    def __init__(
        self, services: Services, enrolled: Enrolled, enrolment: Enrolment, menu: PersonMenu
    ) -> None:
        self._services = services
        self._enrolled = enrolled
        self._enrolment = enrolment
        self._menu = menu
        self._listed: set[str] = set()  # The keys of the pasted names.
        self._one_of_us = True
        self._class_guess: str | None = None
        self._learned = False  # Whether the round on show added its drawing to the library.
        self._picture = lru_cache(1)(partial(thumbnail, Sketch()))
        self.game = GuessingGame()

    @property
    def _players(self) -> list[Author]:
        everyone = self._enrolled.people.authors
        return [each for each in everyone if key(each.name) in self._listed] or everyone

    @property
    def _playable(self) -> bool:
        return sum(each.drawings > 0 for each in self._players) > 1 and not self._enrolment.name

    def people_changed(self) -> None:
        """A name that was forgotten or changed must not stay on show, nor come back by being chosen."""
        people, shown = self._enrolled.people, self.game.current
        if self._class_guess and self._class_guess not in people:
            self._class_guess = None
        if not people.authors:
            self._listed, self.game = set(), GuessingGame(self.game.length)
        elif shown and any(
            n and n not in people for n in (shown.class_guess, shown.computer_guess, shown.truth)
        ):
            self.game.next_round()

    def invitation(self) -> list[Widget]:
        if self._enrolment.name:
            return self._enrolment.invitation()
        if self._playable:
            return invitation(
                "One of you draws, unseen", "Anything at all. Then the class guesses who it was."
            )
        return invitation("The class against the computer", "Who is better at telling who drew it?")

    def cards(self) -> list[Widget]:
        if self._enrolment.name:
            return [self._enrolment.card()]
        if not self._playable:
            return [self._players_card()]
        return [self._round_card(), *([] if self.game.current else [self._players_card()])]

    def footer(self) -> Widget | None:
        game = self.game
        progress = "Final score" if game.over else f"Round {len(game.played) + 1} of {game.length}"
        return Scoreboard(game.score, progress) if self._playable else None

    def cover(self) -> Widget | None:
        game, shown = self.game, self.game.current
        if not self._playable:
            return None
        if game.over:
            ours, theirs = game.score
            winner = (
                "A tie!" if ours == theirs else "The class wins!" if ours > theirs else "The computer wins!"
            )
            colour = theme.GOOD if ours > theirs else theme.ACCENT
            return Announcement(
                f"After {counted(len(game.played), 'round')}", winner, f"{ours} to {theirs}", colour
            )
        if shown is None:
            return None
        if shown.truth is None:
            lead = f"The computer is {probability(shown.probability)} sure that it was"
            said = f"The class says {_called(shown.class_guess)}"
            return Announcement(lead, _called(shown.computer_guess), said, picture=self._picture)
        remark = {
            (True, True): "A point each!",
            (True, False): "A point for the class!",
            (False, True): "A point for the computer!",
            (False, False): "That fooled everyone!",
        }[shown.class_guess == shown.truth, shown.computer_guess == shown.truth]
        return Announcement("It was", _called(shown.truth), remark, theme.GOOD, self._picture)

    def submit(self) -> None:
        shown = self.game.current
        if self._enrolment.name:
            self._enrolment.add()
        elif self.game.over:
            self._play_again()
        elif shown is None:
            self._reveal()
        elif shown.truth is not None:
            self._next_round()

    def _round_card(self) -> Card:
        shown = self.game.current
        if self.game.over:
            return Card("Game over", [Button("Play again", self._play_again, primary=True)])
        if shown is None:
            guess = "Choose…" if self._class_guess is None else _called(self._class_guess)
            has_ink = bool(self._services.workspace.sketch.strokes)
            ready = has_ink and self._class_guess is not None
            hint = (
                "Show the computer's guess (Enter)"
                if ready
                else "First somebody draws, and the class guesses"
            )
            widgets: list[Widget] = [
                Text("The class says"),
                Picker(guess, partial(self._offer, self._guess)),
                Button("Reveal", self._reveal, primary=True, enabled=ready, hint=hint),
            ]
            return Card("Who drew it?", widgets)
        if shown.truth is None:
            guesses = dict.fromkeys((shown.computer_guess, shown.class_guess))
            widgets = [
                Button(f"It was {_called(name)}", partial(self._decide, shown, name)) for name in guesses
            ]
            widgets.append(Button("Someone else…", partial(self._offer, partial(self._decide, shown))))
            return Card("Who really drew it?", widgets, LinkButton("Skip", self._next_round))
        last = len(self.game.rounds) >= self.game.length
        widgets = [
            *([Text(f"The computer has learned this drawing as {shown.truth}'s.")] if self._learned else []),
            Button(
                "Who won?" if last else "Next round", self._next_round, primary=True, hint="Go on (Enter)"
            ),
        ]
        return Card(
            f"It was {_called(shown.truth)}",
            widgets,
            LinkButton("Undo this", partial(self._take_back, shown)),
        )

    def _players_card(self) -> Card:
        players = self._players
        paste = Button("Paste a list of names…", self._ask_names, primary=len(players) < 2)
        if not players:
            return Card("Players", [Text("Start with the names of the class."), paste])
        if len(players) < 2:
            return Card(
                "Players", [Text(f"Only {players[0].name} is enrolled, and a game needs two or more."), paste]
            )
        ready = sum(each.drawings >= ENOUGH for each in players)
        widgets: list[Widget] = [
            Bar(f"Have drawn {ENOUGH} things", ready / len(players), detail=f"{ready} of {len(players)}")
        ]
        if waiting := [each for each in players if each.drawings < ENOUGH]:
            name = min(waiting, key=lambda each: each.drawings).name
            widgets += [
                Text("The computer can only guess those whose drawings it has seen."),
                Button(f"Next to enrol: {name}", partial(self._enrolment.start, name), not self._playable),
            ]
        widgets += [
            paste,
            Picker(counted(self.game.length, "round"), self._offer_lengths),
            Switch(
                "It is one of us", self._one_of_us, self._set_one_of_us, "Nobody may answer “someone new”"
            ),
            LinkButton("Forget everyone…", self._menu.ask_to_forget_everyone, "left"),
        ]
        return Card("Players", widgets)

    def _ask_names(self) -> None:
        note = "Paste a list, or type the names with commas between them. They stay on this computer."
        self._services.ask.text("Who is playing?", self._receive_names, note=note, ok="Add")

    def _receive_names(self, text: str) -> None:
        names, services = names_in(text), self._services
        self._listed, self.game = set(map(key, names)), GuessingGame(self.game.length)
        known = [
            each.name
            for each in self._enrolled.people.authors
            if each.drawings and key(each.name) in self._listed
        ]

        def done(_: object) -> None:
            before = f" Known from before: {known[0]}{', and others' if known[1:] else ''}." if known else ""
            services.messages.show(f"{counted(len(names), 'player')}.{before}")
            self._enrolled.reload()

        services.background.store(object(), lambda: [*map(services.library.authors.enrol, names)], done)

    def _offer(self, pick: Callable[[str], object]) -> None:
        names = [*(each.name for each in self._players), *([] if self._one_of_us else [SOMEONE_NEW])]
        offer_names(self._services.ask, [MenuItem(_called(name), partial(pick, name)) for name in names])

    def _offer_lengths(self) -> None:
        def choose(length: int) -> None:
            self.game.length = length

        self._services.ask.menu(
            [
                MenuItem(counted(n, "round"), partial(choose, n), selected=n == self.game.length)
                for n in LENGTHS
            ]
        )

    def _set_one_of_us(self, on: bool) -> None:
        self._one_of_us = on

    def _guess(self, name: str) -> None:
        self._class_guess = name

    def _reveal(self) -> None:
        sketch, recognizer = self._services.workspace.sketch, self._enrolled.people.recognizer
        if recognizer and self._playable and sketch.strokes and self._class_guess is not None:
            job = partial(recognizer.identify, sketch)
            self._services.background.analyse(self, job, partial(self._show, sketch, self._class_guess))

    def _show(self, sketch: Sketch, class_guess: str, found: Identification) -> None:
        if not found.enough_ink:
            raise SketchError("there is too little ink to tell; draw a little more")
        name, share = found.among([each.name for each in self._players]).ranking[0]
        if not self._one_of_us:
            share = dict(found.ranking)[name]
            name, share = (SOMEONE_NEW, found.someone_new) if found.someone_new > 0.5 else (name, share)
        self.game.current = GuessingRound(sketch, class_guess, name, share)
        self._picture = lru_cache(1)(partial(thumbnail, sketch))

    def _decide(self, shown: GuessingRound, truth: str) -> None:
        self._learned = bool(truth and self._services.library.authors.enrol(truth, [shown.sketch]))
        shown.truth = truth
        self._enrolled.reload()

    def _take_back(self, shown: GuessingRound) -> None:
        if shown.truth and self._learned:
            self._services.library.authors.withdraw(shown.truth, shown.sketch)
        shown.truth, self._learned = None, False
        self._enrolled.reload()

    def _next_round(self) -> None:
        services, shown = self._services, self.game.current
        if self._learned and shown and shown.sketch.strokes == services.workspace.sketch.strokes:
            services.workspace.clear()
        else:
            services.files.clear()
        self._class_guess, self._learned = None, False
        self.game.next_round()

    def _play_again(self) -> None:
        self.game = GuessingGame(self.game.length)


def _called(name: str) -> str:
    return name or "someone new"
