/** What a puzzle adds to its snapshot. games/training/puzzles/ makes it, and docs/puzzles.md describes it. */
interface Puzzle extends Snapshot {
  clues: Clue[];
  grade: number;
  chosen: boolean;
  link: string;
  steps_taken: number;
  /** The row that the latest answer breaks, and what it would have scored. */
  broken: (Score & { row: number }) | null;
  run?: number;
}

/** A symbol in a place, counted from 0. */
interface Cell {
  place: number;
  symbol: string;
}

interface Step {
  step: number;
  last: boolean;
  rows: number[];
  ruled_out: Cell[];
  placed: Cell[];
  text: string;
  ruled_out_text: string;
}
