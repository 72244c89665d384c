// Lists what does not fit on the page: text that is cut, covered or outside its box, and sideways scrolling.
// With `wholeBoard`, a board must also be on the screen all at once, its newest row included.
async ({ font, wholeBoard }) => {
  const SLACK = 2;
  const UNSEEN = ".spoken, .skip, noscript, textarea";
  const MAY_END_IN_DOTS = ".who > a, .name, .clipped"; // players' names
  const OVERLAYS = "dialog, .menu, .phrases, .bubble, .playing .news, .tag, .badge";
  const BOXES = "button, .button, .card, .notice, .seat, .rows, .event, .tools, .lid";
  const found = new Set();
  const nameOf = (element) => element.textContent.trim().split("\n")[0].slice(0, 30) || element.className;
  const report = (fault, element) => found.add(`${fault}: ${nameOf(element)}`);
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;
  const wider = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const taller = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(UNSEEN);

  const page = document.documentElement, history = document.querySelector(".history");
  // A history scrolls to its newest row in the frame after it is resized.
  if (history) await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  if (getComputedStyle(page).fontSize !== `${font}px`) found.add("the default font is not in use");

  const pieces = [];
  /** Checks a box against all that should hold it, and keeps the part that is in view. */
  function measure(element, box) {
    for (let parent = element; parent !== document.body; parent = parent.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(parent);
      const clips = overflowX !== "visible";
      if (!clips && !parent.matches(BOXES)) continue;
      const edge = parent.getBoundingClientRect();
      const outside = wider(box, edge) || (overflowY !== "auto" && taller(box, edge));
      const floats = element.closest(OVERLAYS) && !element.closest(OVERLAYS).contains(parent);
      if (floats) break;
      if (outside && !parent.matches(MAY_END_IN_DOTS)) report(clips ? "cut" : "outside its box", element);
      if (clips) box = shared(box, edge);
      if (!hasArea(box)) return;
    }
    if (wider(box, { left: 0, right: innerWidth })) report("off the screen", element);
    pieces.push({ element, box, layer: element.closest(OVERLAYS) });
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !shown(element)) continue;
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      measure(element, { left, right, top: top + height / 4, bottom: bottom - height / 4 }); // less the font's leading
    }
  }
  for (const element of document.querySelectorAll(`${BOXES}, .pins, input`)) {
    if (shown(element) && element.matches(":not(.notice:empty)")) measure(element, element.getBoundingClientRect());
  }
  for (const [index, a] of pieces.entries()) {
    for (const b of pieces.slice(0, index)) {
      if (a.layer !== b.layer || !hasArea(shared(a.box, b.box))) continue;
      if (!a.element.contains(b.element) && !b.element.contains(a.element)) report("covered", b.element);
    }
  }

  if (page.scrollWidth > innerWidth) found.add("scrolls sideways");
  if (wholeBoard && history) {
    if (page.scrollHeight > innerHeight) found.add(`the board is ${page.scrollHeight - innerHeight} px too tall`);
    const newest = [...history.querySelectorAll("[data-code]")].at(-1);
    if (newest && taller(newest.getBoundingClientRect(), history.getBoundingClientRect())) found.add("newest row hidden");
  }
  return [...found];
}
