// What an event's page adds to the types of ../types.d.ts. arena/live_standings.py makes them.

interface EventRow {
  rank: number;
  medal: boolean;
  name: string;
  avatar: string;
  url: string;
  points: number;
}

interface EventStandings {
  /** Changes when the event starts, ends or is given other times. */
  stage: string;
  rows: EventRow[];
  own: EventRow | null;
  has_next: boolean;
}

interface Frames {
  standings: EventStandings;
}
