// What races add to the types of ../types.d.ts. arena/races/standings.py makes them, and docs/races.md describes them.

interface Race {
  id: string;
  name: string;
  kind: string;
  minutes: number;
  state: "lobby" | "running" | "over";
  starts_at: string | null;
  ends_at: string | null;
  locked: boolean;
  /** The id of its next run. */
  again: string | null;
  players: number;
  rows: Racer[];
  own: (Racer & { above: Racer | null; below: Racer | null }) | null;
  struck: string | null;
  hosting: boolean;
}

interface Racer {
  id: number;
  rank: number;
  name: string;
  kind: "user" | "guest" | "deleted";
  avatar: string;
  points: number;
  solved: number;
}

interface Outcome {
  /** In a race, when the next code may be had. */
  next_at?: string;
}

interface Frames {
  race: { race: Race };
}

type Feed = import("./feed.js").Feed;
