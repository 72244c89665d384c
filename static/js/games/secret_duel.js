// The page of a secret duel, where its mode has no script of its own.

import { setUpHints } from "../board/hints.js";
import { SECRET_WORDING } from "../board/secret_words.js";
import { setUpSecretDuel } from "../board/secrets.js";
import { Board } from "../board.js";
import { part } from "../lib/parts.js";

const board = new Board(part(document, "board"), SECRET_WORDING);
setUpSecretDuel(board);
setUpHints(board);
