"""What real fingers and browsers do to a page, and Playwright does not."""

TRANSLATABLE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts.filter(({ data, parentElement: parent }) =>
        data.trim() && parent.translate && !parent.closest("script, textarea, font"));
}"""

# As Chrome does it: each text node gives way to two nested <font> elements.
TRANSLATE = """(texts) => {
    for (const text of texts) {
        const outer = document.createElement("font");
        outer.appendChild(document.createElement("font")).append(`«${text.data.trim()}»`);
        text.replaceWith(outer);
    }
}"""

# It runs in the frame in which a control appears, so a slow machine cannot make it late.
PROBE = """([x, y]) => {
    window.probe = (selector) => new Promise(function look(resolve) {
        const control = document.querySelector(selector), box = control?.getBoundingClientRect();
        if (!box?.width) return requestAnimationFrame(() => look(resolve));
        resolve({
            covers: box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
            takes: control.contains(document.elementFromPoint(x, y)),
        });
    });
}"""


def translate(page):
    page.evaluate(f"({TRANSLATE})(({TRANSLATABLE})())")


def translatable(page):
    """The texts that a browser's translation would rewrite."""
    return page.evaluate(f"({TRANSLATABLE})().map((text) => text.data.trim())")


def come_back(page):
    """Returns from the background."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def second_tap_reaches(page, point, selector):
    """Taps `point`, and tells whether the control that then appears there would take a tap at once."""
    page.evaluate(PROBE, point)
    page.evaluate("(selector) => void (window.probed = probe(selector))", selector)
    page.mouse.click(*point)
    found = page.evaluate("probed")
    assert found["covers"], f"{selector} did not appear at {point}"
    return found["takes"]
