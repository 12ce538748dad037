"""Merging two changes to one file: an owner's edit, and a twist."""

import re
from difflib import SequenceMatcher
from keyword import iskeyword

MARKS = ("<<<<<<< your edit", "=======", ">>>>>>> the twist")
WORD = re.compile(r"\w+|\S")


def renames(base, edited):
    """Each name that the edit replaces with one other name, and no longer uses anywhere."""
    old, new = WORD.findall("\n".join(base)), WORD.findall("\n".join(edited))
    found = {}
    for start, end, words in _changes(old, new):
        if end - start == len(words) == 1 and _is_a_name(old[start]) and _is_a_name(words[0]):
            found.setdefault(old[start], set()).add(words[0])
    in_code = set(WORD.findall(re.sub(r'(?s)""".*?"""|#[^\n]*', "", "\n".join(edited))))
    return {
        name: others.pop()
        for name, others in found.items()
        if len(others) == 1 and name not in in_code and others <= in_code
    }


def renamed(lines, names):
    return [WORD.sub(lambda word: names.get(word[0], word[0]), line) for line in lines]


def merged(base, edited, twisted):
    """Both changes, with MARKS round any lines that they change in different ways."""
    edits, twists = _changes(base, edited), _changes(base, twisted)
    lines, done = [], 0
    for start, end in _spans(edits + twists):
        ours, theirs = _within(base, edits, start, end), _within(base, twists, start, end)
        lines += base[done:start]
        if ours in (base[start:end], theirs):
            lines += theirs
        elif theirs == base[start:end]:
            lines += ours
        else:
            lines += [MARKS[0], *ours, MARKS[1], *theirs, MARKS[2]]
        done = end
    return lines + base[done:]


def _is_a_name(word):
    return word.isidentifier() and not iskeyword(word)


def _changes(old, new):
    """Each as the start and end of what goes, and what takes its place."""
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(start, end, new[a:b]) for kind, start, end, a, b in opcodes if kind != "equal"]


def _spans(changes):
    """The stretches that are changed. Changes that overlap share one, but neighbours do not."""
    spans = []
    for start, end in sorted({(start, end) for start, end, _ in changes}):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _within(base, changes, start, end):
    """That stretch of the base, with these changes made."""
    lines = base[start:end]
    for first, last, new in reversed(changes):
        is_beside_it = first == last and first in (start, end) and start != end
        if start <= first and last <= end and not is_beside_it:
            lines[first - start : last - start] = new
    return lines
