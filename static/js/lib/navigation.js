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
