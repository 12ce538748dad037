"""A target's files as the comparison page lists them, in any language."""

from dataclasses import dataclass, field

from markupsafe import Markup

from coderetreat.catalogue.notes import Notes, Pointer
from coderetreat.check.assessing import Assessment
from coderetreat.drivers.languages import is_an_adapter_file
from coderetreat.publishing.rendering import highlighted
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import PairFile, source_files
from coderetreat.sources.python import read_source
from coderetreat.sources.tests import names_of_tests
from coderetreat.system.files import leads_out
from coderetreat.system.text import decode

LARGEST_FILE, MOST_FILES = 200_000, 60
DEEPEST_HANG = 24  # characters, so that a deep line still has room to wrap


@dataclass(frozen=True)
class Line:
    html: Markup
    text: str
    answers: str  # the numbers of the questions that it answers

    @property
    def indent(self) -> int:
        text = self.text.expandtabs(4)
        return min(DEEPEST_HANG, len(text) - len(text.lstrip()))


@dataclass(frozen=True)
class Listing:
    file: PairFile
    lines: list[Line] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    why_not_shown: str | None = None


def listings(assessment: Assessment, notes: Notes | None) -> tuple[list[Listing], list[Listing]]:
    """The code, and the tests. A file that holds both is in both."""
    program, target = assessment.program, assessment.target
    pointers, unprinted = (notes.pointers, dict(notes.unprinted)) if notes else ([], {})
    files = [
        file
        for file in source_files(target.path)
        if file.language and not target.leaves_out(file.path)
    ]
    twisted = {source.path: source.text for source in target.python_sources() if target.twist}
    listed = []
    for number, file in enumerate(files, 1):
        if number > MOST_FILES:
            listed.append(Listing(file, why_not_shown="Not shown: there are too many files."))
        elif target.path.is_dir() and leads_out(file.path, target.path):
            listed.append(Listing(file, why_not_shown="Not shown: it links out of the folder."))
        elif file.name in unprinted:
            listed.append(Listing(file, why_not_shown=f"Not shown. {unprinted[file.name]}"))
        elif file.path in twisted:
            listed.append(_listing_of(twisted[file.path], file, pointers))
        else:
            listed.append(_listing(file, pointers))
    refereed = {code.source.path for code in program.files}
    refereed |= {file.path for file in program.other_files}
    code, tests = [], []
    for listing in listed:
        file = listing.file
        if file.path in refereed or not (file.is_test or is_an_adapter_file(file)):
            code.append(listing)
        if file.is_test or listing.tests:
            tests.append(listing)
    if not any(map(_has_code, code)):
        code += [listing for listing in tests if listing not in code]
    return sorted(code, key=_has_code, reverse=True), tests


def _has_code(listing: Listing) -> bool:
    return len(listing.lines) > 1 or any(not line.text.startswith('"""') for line in listing.lines)


def _listing(file: PairFile, pointers: list[Pointer]) -> Listing:
    if file.size > LARGEST_FILE:
        return Listing(file, why_not_shown=f"Too large to show: {file.size / 1000:,.0f} KB.")
    try:
        text = _text_of(file)
    except OSError as error:
        return Listing(file, why_not_shown=f"Cannot be read: {error.strerror}.")
    if "\0" in text:
        return Listing(file, why_not_shown="Not shown: it is not text.")
    return _listing_of(text, file, pointers)


def _text_of(file: PairFile) -> str:
    if file.language is PYTHON and (text := read_source(file).text):
        return text
    return decode(file.path.read_bytes())


def _listing_of(text: str, file: PairFile, pointers: list[Pointer]) -> Listing:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    pairs = zip(highlighted(text, file.name), text.split("\n"), strict=False)
    lines = [
        Line(html, plain, _questions_answered_at((file.name, number), pointers))
        for number, (html, plain) in enumerate(pairs, 1)
    ]
    return Listing(file, lines if text.strip() else [], names_of_tests(file, text))


def _questions_answered_at(place: tuple[str, int], pointers: list[Pointer]) -> str:
    return "".join(str(number) for number, pointer in enumerate(pointers) if place in pointer.lines)
