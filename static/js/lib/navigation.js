// A player is often called to one board several times at once: by the lobby, by the table, by a room's form.
// Each call would cancel the load that the last began, so only the first is followed.

/** After this long the load has failed, or the player has stopped it. */
const PATIENCE = 10000;

let leftAt = -Infinity;

addEventListener("pageshow", ({ persisted }) => persisted && (leftAt = -Infinity)); // they came back

/** Calls `navigate`, unless the page is on its way out already. */
export function leave(navigate) {
  if (performance.now() - leftAt < PATIENCE) return;
  leftAt = performance.now();
  navigate();
}

/** A room's page leads on to its match, so it stays out of the history, where it would trap the Back button. */
export function goToGame(id) {
  const inRoom = location.pathname.startsWith("/rooms/");
  leave(() => location[inRoom ? "replace" : "assign"](`/games/${id}/`));
}

const here = () => location.pathname + location.search;

export const signInPath = () => `/accounts/login/?next=${encodeURIComponent(here())}`;

/**
 * Changes the page's address without a load, and with it every link and form that would lead back to the old one.
 * @param {string} path
 */
export function replaceAddress(path) {
  const old = here();
  history.replaceState(null, "", path);
  for (const field of document.getElementsByName("next")) if (field.value === old) field.value = path;
  for (const link of document.links) {
    if (new URLSearchParams(link.search).get("next") === old) link.search = new URLSearchParams({ next: path });
  }
}
