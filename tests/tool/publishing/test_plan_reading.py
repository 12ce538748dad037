"""A plan is read as it was meant, or `day` says how it was read."""

import pytest

from coderetreat.publishing.plan import BUILT_IN_PLANS, plan_text
from coderetreat.publishing.plan_reading import read_plan
from coderetreat.system.errors import InputError

CARD = '[[session]]\ncard = "mine"\n[card.mine]\ntitle = "Mine"\n'


def plan_of(text, encoding="utf-8"):
    return read_plan(text.encode(encoding), "plan.toml")


def card_and_notes(lines):
    plan = plan_of(CARD + lines)
    return plan.sessions[0].settings.cards[0], "\n".join(plan.notes)


@pytest.mark.parametrize("name", BUILT_IN_PLANS)
def test_a_built_in_plan_gets_no_note(name):
    assert read_plan(plan_text(name), name).notes == []


@pytest.mark.parametrize(
    ("typed", "lead"),
    [
        ("Write it in C#", "Write it in C#"),
        ("Use C#, and don't use [arrays]", "Use C#, and don't use [arrays]"),
        ("F# or C#, as you like", "F# or C#, as you like"),
        ('"Day #2" # a comment', "Day #2"),
        ("“Day #2”", "Day #2"),
        ('"""\nWrapped in\n  an editor.\n \n\nAnother.\n"""', "Wrapped in an editor.\n\nAnother."),
        ('"""Rules:\n- one,\n  wrapped\n- two"""', "Rules:\n\n- one, wrapped\n\n- two"),
        ('"""Begun here\n    and on.\n\n    Another."""', "Begun here and on.\n\nAnother."),
        ('"""\n  All\n  indented.\n\n  Too.\n  """', "All indented.\n\nToo."),
        ('"""So:\n  if x:\n\n    y\nEnd."""', "So:\n\n    if x:\n    \n      y\n\nEnd."),
        ('"""So\n\n\tx  = 1"""', "So\n\n    x  = 1"),
        ('"""So\n```py\nif x:\n  y\n```"""', "So\n\n    if x:\n      y"),
        ('"""Rules:\n  - one\n  - two"""', "Rules:\n\n- one\n\n- two"),
        ('["One.", "Two."]', "One.\n\nTwo."),
    ],
)
def test_text_with_one_reading_gets_no_note(typed, lead):
    card, notes = card_and_notes(f"text = {typed}")
    assert (card.lead, notes) == (lead, "")


@pytest.mark.parametrize(
    "line", ["text = Use C# #12", "questions = [Was it hard, or easy?]", "steps = [One]#why"]
)
def test_text_with_two_readings_is_refused_with_its_line_and_the_remedy(line):
    with pytest.raises(InputError, match=r"(?s)line 5: .*two ways.*Put the text in quotes"):
        card_and_notes(line)


def test_a_comment_after_a_name_or_a_time_is_still_a_comment():
    plan = plan_of("start = 9:30#early\n[[session]]\nactivity = mob # fun")
    assert (plan.start, plan.sessions[0].title, plan.notes) == (570, "Mob", [])


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Café", "cp1252"),
        ("Łódź", "cp1250"),
        ("Źle ťuk", "cp1250"),
        ("Зимняя встреча", "cp1251"),
        ("Встреча", "koi8-r"),
        ("Café", "mac-roman"),
        ("勉強会", "shift-jis"),
    ],
)
def test_a_plan_that_is_not_unicode_is_refused(title, encoding):
    text = f'title = "{title}"\n[[session]]\n'
    with pytest.raises(InputError, match=r"line 1: .*not Unicode.*Save it as UTF-8"):
        plan_of(text, encoding)
    for unicode in ("utf-8", "utf-8-sig", "utf-16"):
        assert (plan_of(text, unicode).title, plan_of(text, unicode).notes) == (title, [])


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("text = Don't talk", "whole value in double quotes"),
        ('text = "Say "no" twice"', "goes between three"),
        ('text = "One line\nand another"', "Close the quotes"),
        ("text = One line\nand another", "several lines"),
        ('text = """Never\nclosed\n', 'line 5 needs """'),
        ('text = """Never closed\nwhy = """x"""', 'line 5 needs """'),
        ('text = "In C:\\Users"', "backslash"),
        ("text =", "Give text a value"),
        ('steps = ["a" "b"]', "commas between: steps"),
        ('steps = [\n"a"\n"b"]', "list that begins on line 5"),
        ('title = "Again"', "each key once"),
        ("[card.żółw]", r'\[card."żółw"\]'),
        ("[card.mine]", "a name of its own"),
        ("[[session]", "double brackets"),
        ("", "text = "),
    ],
)
def test_the_advice_fits_the_mistake(lines, advice):
    with pytest.raises(InputError, match=advice):
        plan_of(CARD + lines)


@pytest.mark.parametrize(
    ("session", "words", "note"),
    [
        ("", 5, "line 3, card mine: no session names it"),
        ('card = "mine"\ntwist = "mine"', 5, "also a twist"),
        ('card = "mine"', 200, "too long for its slide"),
        ('twist = "mine"', 200, "too long for its slide"),
        ('card = "mine"', 400, "too long for one page"),
        ('card = "mine"\nactivity = ["mute", "mob"]', 5, "mute and mob contradict"),
        ('card = "mine"\ntwist_at = 5', 5, "twist_at does nothing"),
        ('card = "mine"\nlevel = "strict"', 5, "strict level does nothing"),
    ],
)
def test_a_doubtful_card_or_session_gets_a_note(session, words, note):
    plan = plan_of(f'[[session]]\n{session}\n[card.mine]\ntitle = "A"\ntext = "{"word " * words}"')
    assert note in "\n".join(plan.notes)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("My idea", "my_idea"), ("Q&A", "q_a"), ("12", "card12"), ("mob!", "mob_2"), ("Żółw", "żółw")],
)
def test_a_cards_name_is_safe_to_type(name, typed):
    plan = plan_of(f'[[session]]\ncard = "{name}"\n[card."{name}"]\ntitle = "A"\ntext = "B"')
    assert plan.sessions[0].settings.start_line == f"python coderetreat.pyz start {typed}"


@pytest.mark.parametrize("name", ["lazy_coder", "literate_programming", "mob", "simple_design"])
def test_an_older_plans_card_is_not_displaced_by_a_newer_built_in_one(name):
    assert plan_of(CARD.replace("mine", name) + 'text = "B"').sessions[0].title == "Mine"
