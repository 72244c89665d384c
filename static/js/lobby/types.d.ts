// What the lobby adds to the types of ../types.d.ts. docs/api.md describes the frames.

interface Lobby {
  queue: { since: number; online: number; waiting: number } | null;
  match: { game: string; arrived: boolean } | null;
  invitations: Invitation[];
  notices: Notice[];
  requests: number;
  friends: number;
}

interface Invitation {
  room: string;
  from: string;
  avatar: string;
  variant: Snapshot["variant"];
  digits: number | null;
  turn_seconds: number;
  version: number;
}

interface Notice {
  id: number;
  /** %(name)s in it stands for `name`. */
  text: string;
  name: string | null;
  avatar: string | null;
  link: string;
  button: string;
  /** The page should follow the link by itself. */
  calls: boolean;
}

interface Frames {
  lobby: Lobby;
  matched: { game: string };
}
