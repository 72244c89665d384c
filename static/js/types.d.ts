// The types that scripts share. They are global, because Django would take an import in a script's comment for a
// real one when it hashes file names.

/** What the server says of a game. games/snapshot.py makes it, and docs/api.md describes it. */
interface Snapshot {
  id: string;
  variant: "shared" | "secret";
  version: number;
  rules: Rules;
  players: Player[];
  guesses: Guess[];
  to_move: number | null;
  deadline: string | null;
  turn_seconds: number | null;
  rated: boolean;
  hinted: boolean;
  day: string | null;
  late: boolean;
  outcome: Outcome | null;
  // `mode` is left out, so that a script which asks for it fails the type check.
}

interface Rules {
  symbols: string;
  length: number;
  repeats: boolean;
  limit: number;
}

interface Player {
  name: string | null;
  kind: string;
  avatar: string;
  level?: string;
  /** In a secret duel, whether they have set their code. */
  ready?: boolean;
  rating?: number;
  provisional?: boolean;
  rating_change?: number | null;
  series_wins?: number;
}

interface Score {
  hits: number;
  blows: number;
}

/** A scored code, whether or not anyone guessed it. */
interface Clue extends Score {
  code: string;
}

interface Guess extends Clue {
  seat: number;
}

interface Outcome {
  reason: "solved" | "exhausted" | "resigned" | "timeout" | "aborted";
  winner: number | null;
  answer: string;
  /** In a secret duel, the code that each seat set. */
  secrets?: (string | null)[];
  /** This and the rest come with an Arena win. */
  points?: number;
  multiplier?: number;
  total?: number;
  rank?: number | null;
}

/** A guess on its way to the server. `turn` is the number of guesses before it. */
interface Move {
  code: string;
  turn: number;
}

/** What a page gives its board. games/views/board.py makes it. */
interface Setup {
  game: Snapshot;
  /** One's own seat, or null for a watcher. */
  seat: number | null;
  traits: Traits;
}

/** The traits of the game's mode that the board needs: see games/modes.py. */
interface Traits {
  live: boolean;
  hints: boolean;
}

/** What a board says about its game. A mode replaces the lines that differ. */
interface Wording {
  /** The status line of a running game, and the small print under it. */
  status(store: Store): [string, string];
  verdict(outcome: Outcome, store: Store): string;
  cause(outcome: Outcome, store: Store): string;
  /** What the game earned, if anything. */
  worth(outcome: Outcome, store: Store): Figure | null;
}

/** One number of an ending, in the player's language. */
interface Figure {
  name?: string;
  value: string;
  label: string;
  trend?: "up" | "down";
}

/** What `GET /api/games/<id>/ending/` answers. */
interface Ending {
  figures: Figure[];
  lines: string[];
  /** The game set a personal best. */
  best: boolean;
}

/** The socket frame that says who is at a match's table. Its lists are by seat. */
interface Table {
  online: boolean[];
  offers: boolean[];
  /** Whether the viewer has blocked that seat's player. */
  blocked: boolean[];
  rematch: string | null;
  rematch_over: boolean;
}

/** The frames that a socket may bring, by type. "up" and "down" are the socket's own news. */
interface Frames {
  up: undefined;
  down: undefined;
  error: { error: { code: string; message: string; sign_in?: boolean } };
  state: { game: Snapshot };
  table: Table;
  phrase: { seat: number; phrase: string };
}

type Board = import("./board.js").Board;
type Draft = import("./board/draft.js").Draft;
type Entry = import("./board/entry.js").Entry;
type Refusal = import("./lib/api.js").Refusal;
type Sender = import("./board/sending.js").Sender;
type Socket = import("./lib/socket.js").Socket;
type Store = import("./board/store.js").Store;
