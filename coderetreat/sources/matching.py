"""Which definition in one version of a program is which in the next."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher

from coderetreat.sources.definitions import Definition

ALIKE = 0.6  # the share of its words that a test must keep, to be the same one renamed
NEARBY = 5  # a test that is both renamed and edited is sought this many places to either side
WORDS = re.compile(r"[^\W_]+")
IN_EVERY_TEST = {"def", "self", "test", "assert"}

Unmatched = dict[Definition, None]  # a set that keeps its order


def changed_added_and_removed(
    before: list[Definition], after: list[Definition]
) -> tuple[list[str], list[str], list[str]]:
    """The names in each case. A definition that only moved is in no list."""
    old, new = dict.fromkeys(before), dict.fromkeys(after)
    _match(old, new, lambda same: (same.name, same.code, same.support))
    differing = list(new)
    _match(old, new, lambda edited: (edited.name, edited.file))
    _match(old, new, lambda moved: moved.name)
    if any(definition.is_test for definition in new):
        _match(old, new, lambda renamed: renamed.code.replace(_own_name(renamed), "", 1))
        _match_alike(old, new)
    return (
        [definition.name for definition in differing if definition not in new],
        [definition.name for definition in new],
        [definition.name for definition in old],
    )


def _match(old: Unmatched, new: Unmatched, key: Callable[[Definition], Hashable]) -> None:
    """Takes each pair that has the same key out of `old` and `new`."""
    waiting: dict[Hashable, deque[Definition]] = defaultdict(deque)
    for definition in old:
        waiting[key(definition)].append(definition)
    for definition in list(new):
        if partners := waiting[key(definition)]:
            del old[partners.popleft()], new[definition]


def _match_alike(old: Unmatched, new: Unmatched) -> None:
    """Takes out the pairs that share most of their words, the most alike first."""
    earlier, pairs = list(old), []
    for place, now in enumerate(new):
        middle = place * len(old) // len(new)
        for was in earlier[max(0, middle - NEARBY) : middle + NEARBY + 1]:
            pairs.append((SequenceMatcher(None, _words(was), _words(now)).ratio(), was, now))
    for share, was, now in sorted(pairs, key=lambda pair: -pair[0]):
        if share >= ALIKE and was in old and now in new:
            del old[was], new[now]


def _own_name(definition: Definition) -> str:
    return definition.name.rpartition(".")[2]


def _words(definition: Definition) -> list[str]:
    return [word for word in WORDS.findall(definition.code) if word not in IN_EVERY_TEST]
