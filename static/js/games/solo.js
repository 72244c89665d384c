// The page of a game for one, where its mode has no script of its own.

import { setUpHints } from "../board/hints.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";

setUpHints(new Board(part(document, "board")));
