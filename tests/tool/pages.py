"""What the browser tests of the comparison page and the slides share."""

import io

import pytest

from coderetreat.publishing.day import GENERATOR
from coderetreat.publishing.plan_reading import read_plan
from coderetreat.publishing.slides import slides_page
from tool.helpers import write

PLAN = """\
welcome = 30
[[session]]
[[session]]
twist = "walls"
break = 60
[[session]]
constraints = ["no_loops"]
[[session]]
twist = "zombies"
[card.walls]
title = "Walls"
text = "Some cells are walls."
questions = ["Who knows of walls?"]
"""
PAPER = "getComputedStyle(document.body).backgroundColor"
AS_STRICT_AS_SAFARI = """() => {
    window.historyCalls = 0;
    for (const name of ["pushState", "replaceState"]) {
        const real = history[name].bind(history);
        history[name] = (...given) => {
            if (++historyCalls > 100) throw new DOMException("Too many calls", "SecurityError");
            real(...given);
        };
    }
}"""
CHOOSE = """([names, tab]) => {
    const usable = control => {
        if (control.checkVisibility() && !control.disabled) return control;
        throw new Error(`Cannot use ${control.outerHTML}`);
    };
    const labelled = (label, among) => [...among].find(each => each.textContent.trim() === label);
    names.forEach((name, place) => {
        const picker = usable(document.querySelectorAll("select")[place]);
        labelled(name, picker.options).selected = true;
        picker.dispatchEvent(new Event("change", { bubbles: true }));
    });
    if (tab) {
        const button = usable(labelled(tab, document.querySelectorAll("[role=tab]")));
        button.focus();
        button.click();
    }
    return [...document.querySelectorAll(".column")].map(column => column.innerText);
}"""
HOLD = """([key, times]) => {
    const event = { key, repeat: true, bubbles: true, cancelable: true };
    while (times--) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event));
}"""


def choose(page, *names, tab=None):
    """Picks the columns and the tab in one call to the browser, and returns each column's text."""
    return page.evaluate(CHOOSE, [names, tab])


def press(page, *keys):
    """Gives what the slide then says."""
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("document.querySelector('main').innerText")


def printed(page, paper="Letter"):
    pypdf = pytest.importorskip("pypdf")
    return pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages


def hold(page, key, repeats):
    page.evaluate(HOLD, [key, repeats])


def write_slides(plan_text, path="slides.html"):
    """The slides alone. The kit and the other pages of a day take far longer to make."""
    return write(path, slides_page(read_plan(plan_text, "plan.toml"), GENERATOR))
