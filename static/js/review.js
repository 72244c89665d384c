// A player who reviews a match stays at its table, so that a rematch can still reach them.

import { setUpRematch } from "./board/rematch.js";
import { $ } from "./lib/dom.js";
import { Socket } from "./lib/socket.js";

const status = $("#rematch-status");
const socket = new Socket(`/ws/games/${status.dataset.game}/`, 15000);
const say = (text) => (status.textContent = text);

setUpRematch(socket, Number(status.dataset.seat), say);
socket.on("error", ({ error }) => say(error.message));
socket.start();
