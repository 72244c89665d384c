// One board for every mode. It collects input and draws snapshots; the rules are the server's.

import { setUpEntry } from "./board/entry.js";
import { setUpHistory } from "./board/history.js";
import { setUpKeyboard } from "./board/keyboard.js";
import { setUpLink } from "./board/link.js";
import { setUpNotes } from "./board/notes.js";
import { setUpResult } from "./board/result.js";
import { setUpSending } from "./board/sending.js";
import { isMatch, isPlaying } from "./board/state.js";
import { setUpStatus } from "./board/status.js";
import { setUpTable } from "./board/table.js";
import { setUpTools } from "./board/tools.js";

setUpHistory();
setUpStatus();
setUpResult();
if (isPlaying) {
  setUpEntry();
  setUpSending();
  setUpKeyboard();
  setUpNotes();
  setUpTools();
}
if (isMatch) setUpTable();
setUpLink();
