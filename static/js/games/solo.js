// The page of a game for one, where its mode has no script of its own.

import { Board } from "../board.js";
import { part } from "../lib/parts.js";

new Board(part(document, "board"));
