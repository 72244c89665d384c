// The page that has no position asks again when one may have come: on return from the background, and when one is due.

import { get } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { onShown } from "../lib/dom.js";
import { all } from "../lib/parts.js";

async function look() {
  const reply = await get("/api/mistakes/").catch(() => null);
  if (reply?.position) location.reload();
}

onShown(look);
for (const { dataset } of all(document, "[data-back-at]")) {
  setTimeout(look, Date.parse(dataset.backAt ?? "") - now() + 2000);
}
