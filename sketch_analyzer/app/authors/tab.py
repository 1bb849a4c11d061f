"""Puts together the people, the check and the practice, and lends cards to the other tabs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.authors.check import Check
from sketch_analyzer.app.authors.enrolment import Enrolment
from sketch_analyzer.app.authors.guess import Guess
from sketch_analyzer.app.authors.people_cards import PeopleCards
from sketch_analyzer.app.authors.practice import Practice
from sketch_analyzer.app.authors.roster import Roster, count_people
from sketch_analyzer.app.authors.signer import Signer
from sketch_analyzer.app.look import Look, Run
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Card, Segments, Switch, Widget, counted, invitation
from sketch_analyzer.ink import Sketch

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

PEOPLE, CHECK, PRACTISE = PAGES = ("People", "Check", "Practise")


class AuthorsTab(Tab):
    title = "Authors"
    shortcuts = (("Enter", "Add, check or save the drawing"),)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.page = PEOPLE
        self.roster = Roster(window, self._people_changed)
        self.guess = Guess(window, self.roster, self._drawing_read)
        self.enrolment = Enrolment(window, self.roster, self._show_people)
        self.people = PeopleCards(window, self.roster, self.enrolment)
        self.check = Check(window, self.roster)
        self.practice = Practice(window, self.roster, self.guess, self.enrolment.ask_name)
        self.drawn_by = Signer(window, self.roster, self._sign_anew)

    def refresh(self) -> None:
        self.guess.refresh(ask=self.in_front or self.window.tab.title == "Draw")
        self.check.refresh()
        if self.guess.reading is None:
            self.practice.refresh()
        if self.in_front:
            self.people.refresh()

    def key(self, event: pygame.Event) -> bool:
        if used := event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            {PEOPLE: self.enrolment.add, CHECK: self.check.run, PRACTISE: self.practice.save}[self.page]()
        return used

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Several drawings that are dropped on the list of people are to be enrolled."""
        if taken := self.in_front and self.page == PEOPLE and len(sketches) > 1:
            self.enrolment.read(paths, self.enrolment.name)
        return taken

    def header(self) -> Widget:
        return Segments(PAGES, self.page, self._turn_to)

    def cards(self) -> list[Widget]:
        if self.page != PEOPLE:
            return (self.check if self.page == CHECK else self.practice).cards()
        if self.enrolment.name:
            return [self.enrolment.card(), self.guess.style_card()]
        if self.roster.people.recognizer is None:
            return [self.people.list_card(), self.guess.style_card()]
        hint = "For a class game: everyone guesses first"
        game = Switch("Hide names until Reveal", self.guess.hidden, self.guess.hide, hint)
        return [self.people.list_card(), self.guess.who_card(below=game), self.people.trial_card()]

    def invitation(self) -> list[Widget]:
        if self.page != PEOPLE:
            return (self.check if self.page == CHECK else self.practice).invitation()
        if self.enrolment.name:
            return self.enrolment.invitation()
        if self.roster.people.recognizer is None:
            return invitation(
                "Who is drawing?",
                "Enrol two or more people, on the right,\nand it learns to tell their hands apart.",
            )
        return invitation("Draw anything", "It guesses who you are from the way your hand moves.")

    def look(self) -> Look:
        return self.check.look() if self.page == CHECK else Look()

    def status(self) -> str:
        people = self.roster.people
        if self.roster.busy:
            return "Getting to know the enrolled people…"
        private = "Names and drawings stay on this computer"
        facts = count_people(len(people.authors)), counted(len(people.drawings), "drawing"), private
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
        shows_style = self.page == PEOPLE and (self.enrolment.name or self.roster.people.recognizer is None)
        return self.guess.runs() if title == "Draw" or (title == self.title and shows_style) else None

    def _turn_to(self, page: str) -> None:
        self.page = page

    def _show_people(self) -> None:
        self.page = PEOPLE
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
