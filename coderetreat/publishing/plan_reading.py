"""From a plan.toml to a Plan. A mistake gets the place, the cause and a suggestion."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

from coderetreat.catalogue.cards import ACTIVITY, TWIST, Card, cards, cards_of_kind
from coderetreat.catalogue.sessions import session
from coderetreat.publishing import own_cards
from coderetreat.publishing.own_cards import one_line
from coderetreat.publishing.plan import Plan, PlannedSession, cut_for_a_slide, fits_a_page
from coderetreat.publishing.typed_toml import LIMITS, MOST_SESSIONS, Table, plain, read_typed
from coderetreat.referee.constraints import ALIASES, NAMES, NO_CONSTRAINT, display_name, rules_of
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import Settings
from coderetreat.system.errors import too_new, unknown

VERSION = 1
LENGTHS = {"length": 45, "retrospective": 10, "break": 5}  # for the day, or for one session
DAY_KEYS = ("version", "title", "start", "welcome", "closing", *LENGTHS, "session", "card")
SESSION_KEYS = ("constraints", "level", "allow", "activity", "card", "twist", "twist_at", *LENGTHS)
SPELLINGS = {
    "sessions": "session",
    "cards": "card",
    "constraint": "constraints",
    "activities": "activity",
    "allowances": "allow",
    "question": "questions",
}
LEVEL_IF_STRICT_IS = {"true": "strict", "false": "standard"}
TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))?(?::00)?h?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
DURATION = re.compile(
    r"(?:(\d+(?:[.,]\d+)?)\s*h(?:ours?|rs?)?)?\s*(?:(\d+)\s*(?:m|mins?|minutes?)?)?"
)


def read_plan(data: bytes, file: str) -> Plan:
    day = read_typed(data, file)
    _require_our_version(day)
    day = _with_known_keys(day, DAY_KEYS)
    card_tables = _card_tables(day)
    own: dict[str, Card] = {}
    for name, table in card_tables.items():
        own[plain(name)] = own_cards.written_card(name, table, own)
    lengths = {key: _minutes(day, key, default) for key, default in LENGTHS.items()}
    tables = _session_tables(day)
    sessions = [
        _session(day.inner(values, "session", place, f"session {place + 1}"), lengths, own)
        for place, values in enumerate(tables)
    ]
    if "break" not in map(plain, tables[-1]):  # the closing circle follows at once
        sessions[-1] = replace(sessions[-1], break_after=0)
    for name, table in card_tables.items():
        for remark in notes_on_a_card(own[plain(name)], name, sessions):
            table.note("", remark)
    title = one_line(" ".join(day.texts("title"))) or "Coderetreat"
    welcome, closing = _minutes(day, "welcome", 30), _minutes(day, "closing", 30)
    return Plan(title, _start(day), welcome, closing, sessions, day.notes)


def _require_our_version(day: Table) -> None:
    version = str(day.values.get("version", VERSION))
    if version.isdecimal() and int(version) > VERSION:
        day.refuse("version", too_new(version, VERSION))
    if version not in (str(VERSION), f"{VERSION}.0"):
        day.refuse("version", f"there is no version {version}. Write: version = {VERSION}")


def _with_known_keys(table: Table, known: tuple[str, ...]) -> Table:
    values: dict[str, Any] = {}
    for typed, value in table.values.items():
        key = SPELLINGS.get(typed, typed)
        if key == "strict" and "level" in known:
            key = "level"
            value = LEVEL_IF_STRICT_IS.get(str(value).lower(), value)
        if key in DAY_KEYS and key not in known:
            table.refuse(
                typed, f"{key} is about the whole day. Move it above the first [[session]]."
            )
        if key not in known:
            table.refuse(typed, str(unknown("key", typed, known)))
        if key in values:
            table.refuse(typed, f"{key} is given twice, in two spellings. Use one.")
        values[key] = value
    return replace(table, values=values)


def _session_tables(day: Table) -> list[dict[str, Any]]:
    tables = day.values.get("session", [])
    if isinstance(tables, dict):  # [session], in single brackets
        return [tables]
    if not (tables and isinstance(tables, list) and _are_tables(tables)):
        day.refuse("session", "there is no session. Begin each with a line [[session]].")
    if len(tables) > MOST_SESSIONS:
        day.refuse("session", f"there are {len(tables):,} sessions. {LIMITS}")
    return tables


def _are_tables(values: Iterable[object]) -> bool:
    return all(isinstance(value, dict) for value in values)


def _card_tables(day: Table) -> dict[str, Table]:
    tables = day.values.get("card", {})
    if not (isinstance(tables, dict) and _are_tables(tables.values())):
        day.refuse("card", "a card of your own begins with a line such as [card.my_idea].")
    return {
        name: _with_known_keys(day.inner(values, "card", place, f"card {name}"), own_cards.KEYS)
        for place, (name, values) in enumerate(tables.items())
    }


def _session(table: Table, lengths: dict[str, int], own: dict[str, Card]) -> PlannedSession:
    table, known = _with_known_keys(table, SESSION_KEYS), cards() | own
    offered = [*map(display_name, NAMES), *own]
    also = [*NAMES, NO_CONSTRAINT, *cards_of_kind(ACTIVITY)]
    named = _names(table, "constraints", "constraint", offered, also)
    unaliased = [ALIASES.get(name, name) for name in named]
    constraints = tuple(name for name in dict.fromkeys(unaliased) if name in NAMES)
    named += _names(table, "activity", "activity", [*cards_of_kind(ACTIVITY), *own])
    named += _names(table, "card", "card", [*own, *cards_of_kind(ACTIVITY)])
    chosen = [known[name] for name in dict.fromkeys(named) if name in known]
    is_strict = "strict" in _names(table, "level", "level", ["standard", "strict"])
    ruleset = Ruleset(constraints, is_strict and bool(constraints), _allowances(table, constraints))
    twists = _names(table, "twist", "twist", [*cards_of_kind(TWIST), *own])
    if len(twists) > 1:
        table.refuse("twist", f'a session has room for one twist. Write: twist = "{twists[0]}"')
    length, retrospective, pause = (_minutes(table, key, lengths[key]) for key in LENGTHS)
    if not length:
        table.refuse("length", "a session cannot last 0 minutes. Write: length = 45")
    twist_at = _minutes(table, "twist_at", length * 5 // 9)
    if twists and twist_at >= length:
        table.refuse("twist_at", f"the session is over by then. Choose a minute before {length}.")
    if "twist_at" in table.values and not twists:
        table.note("twist_at", 'twist_at does nothing without a line such as: twist = "zombies"')
    if is_strict and not constraints:
        table.note("level", "the strict level does nothing without a constraint.")
    twist = replace(known[twists[0]], kind=TWIST) if twists else None
    settings = Settings.with_cards(ruleset, chosen)
    for one, other in permutations(settings.cards, 2):
        if other.name in one.contradicts and not other.is_own:
            remark = f"{one.name} and {other.name} contradict each other. Choose one of them."
            table.note("activity", remark)
    return PlannedSession(settings, twist, twist_at, length, retrospective, pause)


def _allowances(table: Table, constraints: tuple[str, ...]) -> tuple[str, ...]:
    rules = {plain(rule.name): rule.name for name in constraints for rule in rules_of(name)}
    if table.texts("allow") and not rules:
        table.refuse("allow", "this session has no rule to switch off. Remove the line.")
    return tuple(rules[name] for name in _names(table, "allow", "rule", rules.values(), also=rules))


def _names(
    table: Table, key: str, kind: str, offered: Iterable[str], also: Iterable[str] = ()
) -> list[str]:
    offered = list(offered)
    known = {name: name for name in (*offered, *also)}
    known = {plain(title): name for name, title in _titles().items() if name in known} | known
    names = []
    for text in table.texts(key):
        parts = [text] if plain(text) in known else re.split(r"[,+;]|\band\b", text)
        for part in filter(None, map(plain, parts)):
            if part in known:
                names.append(known[part])
            elif part in cards_of_kind(TWIST):
                table.refuse(key, f'{part} is a twist. Write: twist = "{part}"')
            elif part != "none":
                table.refuse(key, str(unknown(kind, part, offered)))
    return list(dict.fromkeys(names))


def _titles() -> dict[str, str]:
    of_sessions = {name: session(name).title for name in NAMES}
    of_cards = {name: card.title for name, card in cards().items()}
    return of_sessions | of_cards


def _minutes(table: Table, key: str, default: int) -> int:
    typed = str(table.values.get(key, default)).strip().lower().removesuffix(".0")
    minutes = _duration(typed)
    if minutes is None or minutes > 24 * 60:
        table.refuse(
            key, f"{typed!r} is not a number of minutes in a day. Write: {key} = {default}"
        )
    return round(minutes)


def _duration(typed: str) -> float | None:
    """In minutes, from such as `45`, `1.5h` or `1 hour 30 min`."""
    found = DURATION.fullmatch(typed) if 0 < len(typed) < 20 else None
    if not found:
        return None
    hours, minutes = found.groups(default="0")
    return float(hours.replace(",", ".")) * 60 + int(minutes)


def _start(day: Table) -> int:
    value = day.values.get("start", "09:00")
    if isinstance(value, datetime.time | datetime.datetime):
        return 60 * value.hour + value.minute
    typed = f"{value:.2f}" if isinstance(value, float) and value % 1 != 0.5 else str(value)
    minute = _minute_of_the_day(typed.strip())
    if minute is None:
        day.refuse("start", f'{typed!r} is not a time of day. Write: start = "09:30"')
    return minute


def _minute_of_the_day(typed: str) -> int | None:
    found = TIME.fullmatch(typed)
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
    if minute > 59 or hour > (12 if half else 23):
        return None
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return 60 * hour + minute


def notes_on_a_card(card: Card, named_as: str, sessions: list[PlannedSession]) -> Iterator[str]:
    handed_out = [session for session in sessions if card in session.settings.cards]
    is_a_twist = any(session.twist and session.twist.name == card.name for session in sessions)
    if not (handed_out or is_a_twist):
        yield (
            "no session names it, so it is on no page and not in the kit. "
            f'To use it, give a session: card = "{named_as}"'
        )
        return
    if handed_out and is_a_twist:
        yield "it is also a twist, which will be no surprise: the card is among the handouts."
    shown = [session.on_its_slide(card) for session in handed_out]
    if is_a_twist:
        shown.append(cut_for_a_slide(replace(card, kind=TWIST)))
    if any(part.lead != card.lead for part in shown):
        yield "it is too long for its slide, which shows only how it begins."
    if handed_out and not fits_a_page(card):
        yield "it looks too long for one page, so its type is smaller. Check the print preview."
