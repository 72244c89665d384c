import { $ } from "../lib/dom.js";
import { setCookie } from "../lib/storage.js";

const button = $(".menu-button");
const options = $(".menu details");
const isOpen = () => button.getAttribute("aria-expanded") === "true";

function close() {
  button.setAttribute("aria-expanded", false);
  options.removeAttribute("open");
}

button.addEventListener("click", () => button.setAttribute("aria-expanded", !isOpen()));

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => target.closest(".top") || close());
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (isOpen()) button.focus();
  else if (options.open) $("summary", options).focus();
  close();
});

$("#language-only")?.addEventListener("submit", (event) => {
  event.preventDefault();
  setCookie("django_language", event.submitter.value);
  location.replace(event.target.action);
});
