import { $ } from "../lib/dom.js";
import { setCookie } from "../lib/storage.js";

const button = $(".menu-button");
const details = $(".menu details");
const isOpen = () => button.getAttribute("aria-expanded") === "true";

function close() {
  button.setAttribute("aria-expanded", "false");
  details.removeAttribute("open");
}

button.addEventListener("click", () => button.setAttribute("aria-expanded", String(!isOpen())));

details.addEventListener("toggle", () => details.scrollIntoView({ block: "nearest" }));

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!(target instanceof Element)) return;
    // A link to a part of this page loads nothing, so it must close the menu too.
    if (!target.closest(".top") || (type === "click" && target.closest("a"))) close();
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isOpen()) return;
  button.focus();
  close();
});

/** @type {HTMLFormElement | null} */
const languageOnly = $("[data-language-only]");
languageOnly?.addEventListener("submit", (event) => {
  event.preventDefault();
  setCookie("django_language", /** @type {HTMLButtonElement} */ (event.submitter).value);
  location.replace(languageOnly.action);
});
