// The page of a match: a board for two, with clocks, ratings and the table.

import { DUEL_WORDING, setUpDuel } from "../board/duel.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";
import { setUpClocks } from "./clocks.js";
import { setUpPhrases } from "./phrases.js";
import { ratingEarned, setUpRatings } from "./ratings.js";
import { setUpTable } from "./table.js";

const board = new Board(part(document, "board"), { ...DUEL_WORDING, worth: ratingEarned });
setUpDuel(board);
setUpClocks(board);
setUpRatings(board);
setUpTable(board);
setUpPhrases(board);
