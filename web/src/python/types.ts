// The values that the package bridge/ takes and returns.

export type Position = [row: number, column: number];
export type Format = "classic" | "legacy" | "hd";
export type Severity = "error" | "warning" | "note";

/** A `Diagnostic`. Lines and columns count characters from 1. */
export interface Problem {
  code: string;
  severity: Severity;
  message: string;
  line: number | null;
  column: number | null;
  excerpt: string | null;
  caret: number;
  fix: string | null;
  isFixable: boolean;
  positions: Position[];
}

/** The first problems of what may be thousands, and how many there are of each severity. */
export interface Problems {
  listed: Problem[];
  counts: Record<Severity, number>;
}

export interface View {
  /** A string is why they could not be worked out. */
  problems: Problems | string;
  /** Each code, if the text holds more than one. */
  codes: string[];
  level: Level | null;
  /** Whether the text cannot be read as it is, and `level` is what an unsafe fix would make of it. */
  isGuess: boolean;
}

export interface Level {
  svg: string;
  summary: Summary;
  /** `province` is an index into `summary.provinces`. */
  tiles: [
    row: number,
    column: number,
    owner: string,
    thing: string | null,
    province: number | null,
    isReady: boolean,
  ][];
  /** The first and last place where the game lets one build. */
  bounds: Record<"columns" | "rows" | "altitudes", [number, number]> | null;
  /** The game's colours, neutral first, as CSS. */
  colours: Record<string, string>;
  choices: Choices;
  humans: number;
  messages: string[] | null;
  /** `pairs` is null if the format can only lock all relations or none. */
  locks: { all: boolean; pairs: [first: string, second: string, laps: number][] | null };
  /** The length of a saved match. */
  events: number | null;
}

/** What the level's format can hold. */
interface Choices {
  size: string[];
  rules: string[];
  difficulty: string[];
  stances: string[];
  goals: Record<string, "turns" | "income" | "colour" | null>;
  /** The names for which `level.can_hold` is true. */
  settings: string[];
}

interface Economy {
  owner: string;
  size: number;
  money: number;
  income: number | null;
  upkeep: number | null;
}

export interface Kingdom extends Economy {
  human: boolean | null;
  share: number;
  frontier: number;
  distance: number | null;
}

export interface Province extends Economy {
  name: string | null;
  position: Position;
}

/** The part of `ac.summary` that the page shows. */
export interface Summary {
  format: Format;
  name: string | null;
  size: string;
  rules: string;
  difficulty: string | null;
  goal: { kind: string; argument: number; target: string | null } | null;
  diplomacy: boolean;
  fog: boolean;
  /** Null if the game picks who starts. */
  turn_order: string[] | null;
  hexes: number;
  kingdoms: Kingdom[];
  provinces: Province[];
  favoured: string[];
  fairness: string;
  relations: [first: string, second: string, stance: string][];
}

/** A picture whose `<defs>` hold a symbol for each thing. */
export interface Symbols {
  svg: string;
  things: Record<"all" | "units" | "forSale", string[]>;
}

/** What a row of a list shows. `level` is null unless the text holds exactly one. */
export interface Preview {
  levels: number;
  level: { name: string | null; format: Format; hexes: number; svg: string; errors: number } | null;
}

/** A method of a level, or `paint`, and its arguments. Drafts store these, so a spelling may not change. */
export type Edit =
  | ["paint", Position[], owner: string]
  | ["place", Position[], thing: string, { skip_sea: true; ready: boolean }]
  | ["remove_land" | "remove", Position[], { skip_sea: true }]
  | ["crop", Position[]]
  | ["set_lock", first: string, second: string, laps: number]
  | ["swap_colours", first: string, second: string]
  | ["rename_province", Position, name: string]
  | ["set_money", Position, money: number]
  | ["set_relation", first: string, second: string, stance: string]
  | ["set_goal", kind: string, argument: number | string | null]
  | ["set_humans", number | string[]]
  | ["set_name" | "set_difficulty" | "set_rules" | "set_first_player", string]
  | ["set_fog" | "set_diplomacy" | "set_locked", boolean]
  | ["set_messages", string[]]
  | ["mirror", "horizontal" | "vertical"]
  | ["symmetrise", symmetry: string, { side: string }]
  | ["rotate", sixths: number]
  | ["fit", size?: string];

export interface Edited {
  text: string;
  /** What the edit could not keep, in sentences. */
  losses: string[];
}

export interface Fix<Value> {
  fixed: Value;
  applied: Problems;
  /** How the level differs afterwards, in sentences. */
  changes: string[];
}

export interface Export {
  code: string;
  losses: Problems;
  errors: number;
}

export interface GenerateOptions {
  to: Format;
  size: string;
  players: number;
  rules: string;
  symmetry: string | null;
  playtest: boolean;
  seed?: number;
  invert?: boolean;
  political?: boolean;
}

/** Rows of red, green, blue and alpha bytes. */
export interface Pixels {
  width: number;
  height: number;
  base64: string;
}

export interface Moment {
  level: Level;
  code: string;
  problems: Problems;
  event: string | null;
  /** The index at which the turn ends. */
  nextTurn: number;
}

export interface SavedMatch {
  code: string;
  events: number;
}

export interface Playtest {
  wins: Record<string, number>;
  firstOut: Record<string, number>;
  unfinished: number;
  medianLaps: number | null;
  caveats: string[];
  outcomes: { winner: string | null; laps: number }[];
}

/** `thing` is null for a unit's move. For a purchase, `source` is the position of the province that pays. */
export type Move = [source: Position, target: Position, thing: string | null];
/** `computer` lets the computer play the rest of the turn. */
export type Action = Move | "end" | "computer";

/** All that decides a game. */
export interface Game {
  text: string;
  seed: number;
  actions: Action[];
}

export interface Turn {
  level: Level;
  toMove: string;
  lap: number;
  winner: string | null;
  moves: Move[];
}

/** A VCMI tree or JSON file as text, or any other file as bytes. `encoding` is that of a .h3m's texts. */
export type Conditions = { name: string; text: string } | { name: string; base64: string; encoding?: string };

export interface Explained {
  problems: Problems | string;
  /** Whether the input could be read to its end. */
  isRead: boolean;
  explanation: string;
  /** Names that only another file or mod could define. */
  unchecked: string[];
}

/** Python's files did not arrive, they arrived but do not run, or Python stopped later. */
export type Failure = "download" | "start" | "crash";

/** What the Python worker sends. It takes each call as the JSON that `bridge.call` takes. */
export type FromWorker =
  | { type: "download"; fraction: number }
  | { type: "ready" }
  /** How far the running call has come. */
  | { type: "progress"; fraction: number }
  /** The JSON that `bridge.call` returned. Answers come in the order of the calls. */
  | { type: "answer"; json: string }
  | { type: "failed"; cause: Failure; detail: string };
