// The page of a game for two, where its mode has no script of its own.

import { DUEL_WORDING, setUpDuel } from "../board/duel.js";
import { setUpHints } from "../board/hints.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";

const board = new Board(part(document, "board"), DUEL_WORDING);
setUpDuel(board);
setUpHints(board);
