"""What a day consists of, and when."""

from dataclasses import dataclass

from coderetreat.catalogue.cards import Card, cards
from coderetreat.catalogue.definitions import Session, sessions_for
from coderetreat.pair.settings import Settings

LONG_BREAK = 30  # minutes; shorter ones are not worth a line of the agenda
LUNCH_TIME = range(11 * 60, 14 * 60 + 30)


@dataclass(frozen=True)
class PlannedSession:
    settings: Settings
    cards: list[Card]  # its activities, and any of the facilitator's own
    twist: Card | None
    twist_at: int  # this and the rest are in minutes
    length: int
    retrospective: int
    break_after: int

    @property
    def definitions(self) -> list[Session]:
        return sessions_for(self.settings.ruleset.constraints)

    @property
    def shows_its_constraints(self) -> bool:
        """With a card to follow, "no constraint" would be untrue."""
        return bool(self.settings.ruleset.constraints) or not self.cards

    @property
    def title(self) -> str:
        sessions = self.definitions if self.shows_its_constraints else []
        return " + ".join(
            [*(each.title for each in sessions), *(each.title for each in self.cards)]
        )

    @property
    def allowances(self) -> list[str]:
        ruleset = self.settings.ruleset
        return [rule.what for name in ruleset.constraints for rule in ruleset.waived(name)]

    @property
    def twist_line(self) -> str | None:
        """What a pair types in their folder. None for a twist that the kit does not carry."""
        if self.twist and self.twist.name in cards():
            return f"python ../coderetreat.pyz twist {self.twist.name}"
        return None

    @property
    def questions(self) -> list[str]:
        cards = [*self.cards, *([self.twist] if self.twist else [])]
        of_cards = [question for card in cards for question in card.questions]
        sessions = self.definitions if self.shows_its_constraints or not of_cards else []
        return [question for each in sessions for question in each.questions] + of_cards


@dataclass(frozen=True)
class TimetableRow:
    minute: int  # of the day
    what: str
    session: PlannedSession | None = None
    is_on_the_agenda: bool = True
    length: int = 0  # minutes
    is_a_break: bool = False

    @property
    def time(self) -> str:
        return _on_the_clock(self.minute)

    @property
    def until(self) -> str:
        return _on_the_clock(self.minute + self.length)

    @property
    def twist_time(self) -> str | None:
        session = self.session
        return _on_the_clock(self.minute + session.twist_at) if session and session.twist else None


@dataclass(frozen=True)
class Plan:
    title: str
    start: int  # the minute of the day
    welcome: int
    closing: int
    sessions: list[PlannedSession]

    @property
    def timetable(self) -> list[TimetableRow]:
        entries: list[TimetableRow] = []
        now = self.start

        def add(
            minutes: int,
            what: str,
            session: PlannedSession | None = None,
            *,
            is_major: bool = True,
            is_a_break: bool = False,
        ) -> None:
            nonlocal now
            if minutes:
                entries.append(TimetableRow(now, what, session, is_major, minutes, is_a_break))
            now += minutes

        add(self.welcome, "Welcome, and the rules")
        for number, each in enumerate(self.sessions, 1):
            add(each.length, f"Session {number}", each)
            add(each.retrospective, "Retrospective", is_major=False)
            is_long = each.break_after >= LONG_BREAK
            add(
                each.break_after,
                "Lunch" if is_long and now in LUNCH_TIME else "Break",
                is_major=is_long,
                is_a_break=True,
            )
        add(self.closing, "Closing circle")
        return [*entries, TimetableRow(now, "End")]


def _on_the_clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"
