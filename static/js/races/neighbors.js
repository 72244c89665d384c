// The line over a racer's board: their own rank and points, between those of the players just above and below.
// In a sprint they stand beside the best to beat.

import { element, speak } from "../lib/dom.js";
import { _, number } from "../lib/i18n.js";
import { part, parts } from "../lib/parts.js";
import { nameOf, rankOf } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {Race} race
 * @param {number} total The player's points by their own board, which may be ahead of the standings.
 */
export function drawNeighbors(root, { own, players }, total) {
  if (!own) return;
  const points = Math.max(total, own.points);
  const [best] = parts(root, "best");
  if (best) {
    draw(part(root, "own"), [_("You"), _("%(count)s solved", { count: number(own.solved) }), number(points)]);
    return markIfBeaten(best, points);
  }
  draw(part(root, "above"), own.above && wordsFor(own.above));
  draw(part(root, "own"), [_("You"), `${rankOf(own)} / ${number(players)}`, number(points)]);
  draw(part(root, "below"), own.below && wordsFor(own.below));
}

/**
 * @param {HTMLElement} best
 * @param {number} points
 */
function markIfBeaten(best, points) {
  const toBeat = Number(best.dataset.points);
  if (!toBeat || points <= toBeat || best.classList.contains("beaten")) return;
  best.classList.add("beaten");
  speak(_("A new personal best!"));
}

/** @param {Racer} racer */
function wordsFor(racer) {
  const rank = racer.points ? _("#%(rank)s", { rank: racer.rank }) : "";
  const guest = racer.kind === "guest" ? _("Guest") : "";
  return [nameOf(racer), [rank, guest].filter(Boolean).join(" "), number(racer.points)];
}

/**
 * @param {HTMLElement} cell
 * @param {string[] | null} words The name, the rank and the points.
 */
function draw(cell, words) {
  if (cell.dataset.shows === String(words)) return;
  cell.dataset.shows = String(words);
  if (!words) return cell.replaceChildren();
  const [name, rank, points] = words;
  cell.replaceChildren(
    element("bdi", { class: "clipped", translate: "no" }, name),
    element("small", { class: "clipped" }, rank),
    element("b", {}, points),
  );
}
