// The page of a secret duel between two people.

import { SECRET_WORDING } from "../board/secret_words.js";
import { setUpSecretDuel } from "../board/secrets.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";
import { setUpClocks } from "./clocks.js";
import { setUpPhrases } from "./phrases.js";
import { setUpRatings } from "./ratings.js";
import { setUpTable } from "./table.js";

const board = new Board(part(document, "board"), SECRET_WORDING);
setUpSecretDuel(board);
setUpClocks(board);
setUpRatings(board);
setUpTable(board);
setUpPhrases(board);
