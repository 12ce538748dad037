"""What the browser tests of the comparison page and the slides share."""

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


def choose(page, *names, tab=None):
    for place, name in enumerate(names):
        page.locator("select").nth(place).select_option(label=name)
    if tab:
        page.get_by_role("tab", name=tab).click()
    return page.locator(".column").all_inner_texts()
