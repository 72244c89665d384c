import { now } from "../lib/clock.js";
import { setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const { lang } = document.documentElement;
const date = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
const dateAndTime = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

/** Brings countdowns up to date, and puts dates into the reader's own time zone. */
export function drawTimes() {
  for (const time of Array.from(document.querySelectorAll("time"))) {
    const moment = Date.parse(time.dateTime);
    if (time.matches(".countdown")) setText(time, timeLeft(moment));
    if (time.matches(".local")) setText(time, formatOf(time).format(moment));
  }
}

/** @param {HTMLTimeElement} time */
function formatOf({ dataset }) {
  if ("dateOnly" in dataset) return date;
  return "timeOnly" in dataset ? clock : dateAndTime;
}

/** @param {number} until */
function timeLeft(until) {
  const minutes = Math.max(0, Math.ceil((until - now()) / 60000));
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days) return _("%(days)s d %(hours)s h", { days, hours: hours % 24 });
  if (hours) return _("%(hours)s h %(minutes)s min", { hours, minutes: minutes % 60 });
  return _("%(minutes)s min", { minutes });
}
