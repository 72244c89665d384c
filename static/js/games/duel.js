// The page of a game for two, where its mode has no script of its own.

import { DUEL_WORDING, setUpDuel } from "../board/duel.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";

setUpDuel(new Board(part(document, "board"), DUEL_WORDING));
