"""Puts together the people, the game, the check and the practice, and lends cards to the other tabs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sketch_analyzer.app.authors.author_picker import AuthorPicker
from sketch_analyzer.app.authors.check_page import CheckPage
from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.authors.enrolment import Enrolment
from sketch_analyzer.app.authors.game_page import GamePage
from sketch_analyzer.app.authors.guess import LiveGuess
from sketch_analyzer.app.authors.people_page import PeoplePage
from sketch_analyzer.app.authors.person_menu import PersonMenu
from sketch_analyzer.app.authors.practice_page import PracticePage
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.tab import Look, SharedCards, Tab
from sketch_analyzer.app.ui import Card, SegmentedControl, Widget
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.colours import Run
from sketch_analyzer.wording import counted

AuthorsPage = PeoplePage | GamePage | CheckPage | PracticePage


class GuessCards(SharedCards):
    """The guess at who is drawing, beside another tab's drawing."""

    def __init__(self, guess: LiveGuess, enrolment: Enrolment) -> None:
        self._guess = guess
        self._enrolment = enrolment

    def cards(self) -> list[Widget]:
        return [self._guess.who_card(enrol=self._enrolment.ask_name)]

    def details(self) -> list[Widget]:
        return [self._guess.style_card()]

    def runs(self) -> Sequence[Run] | None:
        return self._guess.runs()


class DrawnByCard(SharedCards):
    """The choice of who drew a sketch that is added to a set. One that is signed already keeps its author."""

    def __init__(self, workspace: Workspace, drawn_by: AuthorPicker) -> None:
        self._workspace = workspace
        self._drawn_by = drawn_by

    def cards(self) -> list[Widget]:
        picker = self._drawn_by.picker("Nobody in particular", "The sketch also enrols them")
        return [Card("Drawn by", [replace(picker, text=self._workspace.sketch.author or picker.text)])]


class AuthorsTab(Tab):
    title = "Authors"
    shortcuts = (("Enter", "Add, reveal, check or save the drawing"),)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.enrolled = Enrolled(services, self._people_changed)
        self.guess = LiveGuess(services, self.enrolled, lambda: self.practice.refresh())
        self.enrolment = Enrolment(services, self.enrolled, self._show_enrolment)
        menu = PersonMenu(services, self.enrolled, self.enrolment)
        self.people = PeoplePage(services, self.enrolled, self.guess, self.enrolment, menu)
        self.game = GamePage(services, self.enrolled, self.enrolment, menu)
        self.check = CheckPage(services, self.enrolled)
        self.practice = PracticePage(services, self.enrolled, self.guess, self.enrolment.ask_name)
        self.drawn_by = AuthorPicker(services, self.enrolled, self._change_author)
        self.pages: dict[str, AuthorsPage] = {
            "People": self.people,
            "Game": self.game,
            "Check": self.check,
            "Practise": self.practice,
        }
        self._page_title = "People"
        self.guessing = GuessCards(self.guess, self.enrolment)
        self.signing = DrawnByCard(self.workspace, self.drawn_by)
        services.sets.current_author = lambda: self.drawn_by.name

    @property
    def page(self) -> AuthorsPage:
        return self.pages[self._page_title]

    def refresh(self) -> None:
        self.guess.refresh(ask=self.in_front or self.guessing.in_sight)
        self.check.refresh()
        if self.guess.reading is None:
            self.practice.refresh()
        self._measure_accuracy()

    def key(self, name: str) -> None:
        if name == "Enter":
            self.page.submit()

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Several drawings that are dropped on the list of people are to be enrolled."""
        if taken := self.in_front and self.page is self.people and len(sketches) > 1:
            self.enrolment.read(paths, self.enrolment.name)
        return taken

    def scrolled(self) -> object:
        return self.page

    def header(self) -> Widget:
        return SegmentedControl([*self.pages], self._page_title, self._turn_to)

    def cards(self) -> list[Widget]:
        return self.page.cards()

    def footer(self) -> Widget | None:
        return self.game.footer() if self.page is self.game else None

    def cover(self) -> Widget | None:
        return self.game.cover() if self.page is self.game else None

    def invitation(self) -> list[Widget]:
        return self.page.invitation()

    def look(self) -> Look:
        if self.page is self.check:
            return self.check.look()
        return Look()

    def status(self) -> str:
        people = self.enrolled.people
        if self.enrolled.busy:
            return "Getting to know the enrolled people…"
        private = "Names and drawings stay on this computer"
        facts = counted(len(people.authors), "person"), counted(len(people.drawings), "drawing"), private
        return " · ".join(facts) if people.authors else private

    def _turn_to(self, title: str) -> None:
        self._page_title = title
        self._measure_accuracy()

    def _measure_accuracy(self) -> None:
        """It takes seconds for a whole school, so it waits until its card can be seen."""
        if self.in_front and self.page is self.people:
            self.people.accuracy.refresh()

    def _show_enrolment(self) -> None:
        if not (self.in_front and self.page is self.game):
            self._turn_to("People")
        self.services.ask.close()
        self.come_to_front()

    def _change_author(self) -> None:
        workspace = self.workspace
        if workspace.sketch.author:
            workspace.change(replace(workspace.sketch, author=self.drawn_by.name))

    def _people_changed(self) -> None:
        self.drawn_by.refresh()
        self.enrolment.people_changed()
        self.game.people_changed()
        self.practice.reload()
        self.refresh()
