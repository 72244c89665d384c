// Keeps countdowns running, and puts dates into the reader's own time zone.

import { now } from "../lib/clock.js";
import { $$ } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

function timeLeft(until) {
  const minutes = Math.max(0, Math.ceil((until - now()) / 60000));
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days) return _("%(days)s d %(hours)s h", { days, hours: hours % 24 });
  if (hours) return _("%(hours)s h %(minutes)s min", { hours, minutes: minutes % 60 });
  return _("%(minutes)s min", { minutes });
}

setInterval(() => {
  for (const time of $$("time.countdown")) {
    const until = Date.parse(time.dateTime);
    const text = timeLeft(until);
    if (time.textContent !== text) time.textContent = text;
    if (until <= now()) time.closest("[data-expires]")?.remove();
  }
}, 1000);

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
for (const time of $$("time.local")) time.textContent = format.format(new Date(time.dateTime));
