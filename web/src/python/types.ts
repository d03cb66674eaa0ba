// The values that bridge.py takes and returns.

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
  tiles: [row: number, column: number, owner: string, thing: string | null, province: number | null][];
  /** The first and last place where the game lets one build. */
  bounds: Record<"columns" | "rows" | "altitudes", [number, number]> | null;
  /** The game's colours, neutral first, as CSS. */
  colours: Record<string, string>;
  choices: Choices;
  humans: number;
  messages: string[] | null;
  /** The length of a saved match. */
  events: number | null;
}

/** What the level's format can hold. An empty list means that it has no such setting. */
interface Choices {
  size: string[];
  rules: string[];
  difficulty: string[];
  stances: string[];
  goals: Record<string, "turns" | "income" | "colour" | null>;
  /** Those of `name`, `humans` (by colour), `fog` and `diplomacy` that can be set. */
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
  hexes: number;
  kingdoms: Kingdom[];
  provinces: Province[];
  favoured: string[];
  fairness: string;
  relations: [first: string, second: string, stance: string][];
}

/** A picture whose `<defs>` hold a symbol for each of `things`. */
export interface Symbols {
  svg: string;
  things: string[];
}

export type Edit =
  | ["paint", Position[], owner: string]
  | ["place", Position[], thing: string]
  | ["remove_land" | "remove" | "crop", Position[]]
  | ["rename_province", Position, name: string]
  | ["set_money", Position, money: number]
  | ["set_relation", first: string, second: string, stance: string]
  | ["set_goal", kind: string, argument: number | string | null]
  | ["set_humans", number | string[]]
  | ["set_name" | "set_difficulty" | "set_rules", string]
  | ["set_fog" | "set_diplomacy", boolean]
  | ["set_messages", string[]]
  | ["mirror", "horizontal" | "vertical"]
  | ["symmetrise", "mirror" | "rotational" | "double-mirror"]
  | ["rotate", sixths: number]
  | ["fit", size?: string];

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
  event: string | null;
}

/** A VCMI tree or JSON file as text, or any other file as bytes. */
export type Conditions = { name: string; text: string } | { name: string; base64: string };

export interface Explained {
  problems: Problems | string;
  explanation: string;
}

/** What the Python worker sends. It takes each call as the JSON that `bridge.call` takes. */
export type FromWorker =
  | { type: "progress"; downloaded: number }
  | { type: "ready" }
  /** The JSON that `bridge.call` returned. Answers come in the order of the calls. */
  | { type: "answer"; json: string }
  | { type: "failed"; cause: "download" | "crash"; detail: string };
