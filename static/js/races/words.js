// What every list of racers says.

import { _, ngettext, number } from "../lib/i18n.js";

/** @param {Racer} racer */
export const nameOf = ({ name, kind }) =>
  name || { user: _("Player"), guest: _("Guest"), deleted: _("Deleted player") }[kind];

/**
 * Those who have not scored stand in the order in which they joined, which is no rank to show.
 * @param {Racer} racer
 */
export const rankOf = ({ rank, points }) => (points ? number(rank) : "–");

/** @param {Race} race */
export const countOf = ({ players }) => ngettext("%(count)s player", "%(count)s players", players);

/**
 * @param {Race} race
 * @param {number} shown
 */
export const restOf = ({ players }, shown) =>
  players > shown ? _("and %(count)s more", { count: number(players - shown) }) : "";
