// A player who reviews a match stays at its table, so that a rematch can still reach them.

import { setText } from "../lib/dom.js";
import { part } from "../lib/parts.js";
import { Socket } from "../lib/socket.js";
import { setUpRematch } from "./rematch.js";

const status = part(document, "rematch-status");
const socket = new Socket(`/ws/games/${status.dataset.game}/`, 15000);

/** @param {string} text */
const say = (text) => setText(status, text);

setUpRematch(document, socket, Number(status.dataset.seat), say);
socket.on("error", ({ error }) => say(error.message));
socket.start();
