"""The suite's one assertion. When it fails, it draws the world given, expected and got."""

from coderetreat.life.pictures import draw_mismatch


def assert_becomes(life, given, expected, *, generations=1, board=None):
    __tracebackhide__ = True
    assert_same(given, expected, life.after(given, generations, board), board)


def assert_same(given, expected, got, board=None):
    __tracebackhide__ = True
    if got != expected:
        raise AssertionError("\n" + draw_mismatch(given, expected, got, board))
