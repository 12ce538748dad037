"""The suite's assertions. When one fails, it draws the world given, expected and got."""

from functools import cache
from itertools import islice

from coderetreat.life.pictures import board_of, draw_mismatch, picture
from coderetreat.life.rules import next_world
from coderetreat.life.worlds import moved

expected_after = cache(next_world)  # every answer is asked about the same worlds


def assert_story(life, story, *, edges=None):
    """Two pictures side by side, before and after. With `edges`, each is the whole board."""
    __tracebackhide__ = True
    before, after = _pictures_in(story)
    board = edges and board_of(before, wraps=edges == "wrap")
    assert_becomes(life, picture(before), picture(after), board=board)


def assert_becomes(life, given, expected, *, generations=1, board=None):
    __tracebackhide__ = True
    assert_same(given, expected, life.after(given, generations, board), board)


def assert_follows_the_rules(life, world, *, generations=1, board=None):
    __tracebackhide__ = True
    for got in islice(life.generations(world, board), generations):
        assert_same(world, expected_after(world, board), got, board)
        world = got


def assert_same(given, expected, got, board=None):
    __tracebackhide__ = True
    if got != expected:
        raise AssertionError("\n" + draw_mismatch(given, expected, got, board))


def assert_film(life, film):
    """Pictures side by side, one for each generation of a single run."""
    __tracebackhide__ = True
    first, *later = (moved(picture(each), 2, 2) for each in _pictures_in(film))
    assert_plays(life, lambda _: later, first, generations=len(later))


def assert_plays(life, game, world, *, generations):
    """`game` gives the generations that should follow a world."""
    __tracebackhide__ = True
    wanted = list(islice(game(world), generations))
    run = life.generations(world)
    for number, expected in enumerate(wanted, 1):
        got = next(run)
        if got != expected:
            raise AssertionError(f"In generation {number}:\n{_mismatch(world, expected, got)}")
        world = expected


def populations(life, world, generations):
    return [len(each) for each in islice(life.generations(world), generations)]


def _mismatch(given, expected, got):
    """Colours and a third dimension cannot be drawn, so those cells are listed."""
    if isinstance(given, dict):
        expected, got = set(expected.items()), set(got.items())
    elif all(len(cell) == 2 for cell in given | got):
        return draw_mismatch(given, expected, got)
    return f"missing: {sorted(expected - got)}\nnot expected: {sorted(got - expected)}"


def _pictures_in(story):
    rows = [line.replace("->", "").split() for line in story.strip().splitlines()]
    return [" ".join(column) for column in zip(*rows, strict=True)]
