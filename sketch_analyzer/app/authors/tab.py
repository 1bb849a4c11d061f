"""Puts together the people, the check and the practice, and lends cards to the other tabs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.authors.check_page import CheckPage
from sketch_analyzer.app.authors.enrolment import Enrolment
from sketch_analyzer.app.authors.guess import Guess
from sketch_analyzer.app.authors.people_page import PeoplePage
from sketch_analyzer.app.authors.practice_page import PracticePage
from sketch_analyzer.app.authors.roster import Roster
from sketch_analyzer.app.authors.signer import Signer
from sketch_analyzer.app.look import Look
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Card, Segments, Widget
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.colours import Run
from sketch_analyzer.wording import counted

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

Page = PeoplePage | CheckPage | PracticePage


class AuthorsTab(Tab):
    title = "Authors"
    shortcuts = (("Enter", "Add, check or save the drawing"),)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.roster = Roster(window, self._people_changed)
        self.guess = Guess(window, self.roster, self._drawing_read)
        self.enrolment = Enrolment(window, self.roster, self._show_people)
        self.people = PeoplePage(window, self.roster, self.guess, self.enrolment)
        self.check = CheckPage(window, self.roster)
        self.practice = PracticePage(window, self.roster, self.guess, self.enrolment.ask_name)
        self.drawn_by = Signer(window, self.roster, self._sign_anew)
        self.pages: dict[str, Page] = {"People": self.people, "Check": self.check, "Practise": self.practice}
        self._page_title = "People"

    @property
    def page(self) -> Page:
        return self.pages[self._page_title]

    def refresh(self) -> None:
        self.guess.refresh(ask=self.in_front or self.window.tab.title == "Draw")
        self.check.refresh()
        if self.guess.reading is None:
            self.practice.refresh()
        if self.in_front:
            self.people.trial.refresh()

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.page.submit()

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Several drawings that are dropped on the list of people are to be enrolled."""
        if taken := self.in_front and self.page is self.people and len(sketches) > 1:
            self.enrolment.read(paths, self.enrolment.name)
        return taken

    def header(self) -> Widget:
        return Segments([*self.pages], self._page_title, self._turn_to)

    def cards(self) -> list[Widget]:
        return self.page.cards()

    def invitation(self) -> list[Widget]:
        return self.page.invitation()

    def look(self) -> Look:
        return self.check.look() if self.page is self.check else Look()

    def status(self) -> str:
        people = self.roster.people
        if self.roster.busy:
            return "Getting to know the enrolled people…"
        private = "Names and drawings stay on this computer"
        facts = counted(len(people.authors), "person"), counted(len(people.drawings), "drawing"), private
        return " · ".join(facts) if people.authors else private

    def author_of_drawing(self) -> str | None:
        """A drawing that is signed already, such as one opened from a set, keeps its author."""
        return self.window.document.sketch.author or self.drawn_by.name

    def cards_for(self, title: str) -> list[Widget]:
        if title == "Draw":
            return [self.guess.who_card(enrol=self.enrolment.ask_name), self.guess.style_card()]
        if title == "Teach" and self.window.sets.known:
            picker = self.drawn_by.picker("Nobody in particular", "The sketch also enrols them")
            return [Card("Drawn by", [replace(picker, text=self.author_of_drawing() or picker.text)])]
        return []

    def ink_for(self, title: str) -> Sequence[Run] | None:
        shows_style = self.page is self.people and self.people.shows_style
        return self.guess.runs() if title == "Draw" or (title == self.title and shows_style) else None

    def _turn_to(self, title: str) -> None:
        self._page_title = title

    def _show_people(self) -> None:
        self._turn_to("People")
        self.window.ask.close()
        self.window.show_tab(self.title)

    def _sign_anew(self) -> None:
        document = self.window.document
        if document.sketch.author:
            document.change(replace(document.sketch, author=self.drawn_by.name))

    def _people_changed(self) -> None:
        self.drawn_by.refresh()
        self.practice.reload()
        self.refresh()

    def _drawing_read(self) -> None:
        self.practice.refresh()
