"""The page that lists and enrols people, and guesses among them."""

from functools import partial

from sketch_analyzer.app.authors.accuracy_card import AccuracyCard
from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.authors.enrolment import ENOUGH, Enrolment
from sketch_analyzer.app.authors.guess import LiveGuess
from sketch_analyzer.app.authors.person_menu import PersonMenu
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, LinkButton, Row, Text, Widget, invitation
from sketch_analyzer.library import Author
from sketch_analyzer.wording import counted

LISTED = 5  # The others are behind a link.


class PeoplePage:
    def __init__(
        self, services: Services, enrolled: Enrolled, guess: LiveGuess, enrolment: Enrolment, menu: PersonMenu
    ) -> None:
        self._services = services
        self._enrolled = enrolled
        self._guess = guess
        self._enrolment = enrolment
        self._menu = menu
        self.accuracy = AccuracyCard(services, enrolled)

    def invitation(self) -> list[Widget]:
        if self._enrolment.name:
            return self._enrolment.invitation()
        if self._enrolled.people.recognizer is None:
            advice = "Enrol two or more people, on the right,\nand it learns to tell their hands apart."
            return invitation("Who is drawing?", advice)
        return invitation("Draw anything", "It guesses who you are from the way your hand moves.")

    def cards(self) -> list[Widget]:
        if self._enrolment.name:
            return [self._enrolment.card()]
        if self._enrolled.people.recognizer is None:
            return [self._list_card()]
        return [self._guess.who_card(), self._list_card(), self.accuracy.widget()]

    def submit(self) -> None:
        self._enrolment.add()

    def _list_card(self) -> Card:
        authors = self._enrolled.people.authors
        rows: list[Widget] = [*map(self._row, authors[:LISTED])] or [
            Text("Nobody yet. Each person draws three things, and it learns to tell their hands apart.")
        ]
        buttons = [
            Button("Enrol someone", self._enrolment.ask_name, primary=True),
            Button(
                "From files…",
                self._enrolment.browse,
                hint="Enrol the drawings in a file, or in a folder for each person",
            ),
        ]
        more = LinkButton(f"All {len(authors):,}", self._show_all) if len(authors) > LISTED else None
        forget = (
            [LinkButton("Forget everyone…", self._menu.ask_to_forget_everyone, "left")] if authors[1:] else []
        )
        return Card("Enrolled people", [*rows, Gap(4), Columns(buttons, [1.15, 1]), *forget], more)

    def _row(self, author: Author) -> Row:
        detail = (
            counted(author.drawings, "drawing")
            if author.drawings >= ENOUGH
            else f"{author.drawings} · needs more"
        )
        offer = partial(self._menu.offer, author)
        return Row(author.name, detail, on_click=offer, on_more=offer)

    def _show_all(self) -> None:
        authors = {author.name: author for author in self._enrolled.people.authors}
        self._enrolled.people.offer(
            self._services.ask, lambda name: self._menu.offer(authors[name]), None, least=0
        )
