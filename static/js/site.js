import "./site/forms.js";
import "./site/live.js";
import "./site/menu.js";
import "./site/taps.js";

const SHARING = "[data-copy], [data-share]";
const loadSharing = () => import("./site/share.js");

if (document.querySelector(SHARING)) loadSharing(); // ahead, since a browser allows copying only just after a tap
document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest(SHARING);
  if (button instanceof HTMLElement) (await loadSharing()).press(button);
});
