// What the server sends (see form.rs and shown.rs), and what the page keeps.

type Value = string | number | boolean | Value[];
type Change = [key: string, value: Value];
type Source = "printed" | "assumed" | "default" | "yours";
/** Each file's bytes in base64, by its name. */
type Files = Record<string, string>;

interface Key {
  key: string;
  help: string;
  allowed: string;
  kind: "flag" | "whole" | "number" | "choice" | "text";
  least?: number;
  most?: number;
  choices?: string[];
}

interface Setting extends Key {
  value: Value;
  source: Source;
}

interface Column extends Key {
  /** What an empty cell means; null if the column is required. */
  blank: string | null;
  aliases: string[];
}

interface Row {
  id: string;
  values: Value[];
  sources: Source[];
  /** Present on a row that was added on this page. */
  isNew?: boolean;
}

interface Table {
  name: string;
  noun: string;
  holdsRules: boolean;
  /** The key that lists the sets in play. */
  setsKey: string | null;
  /** Besides the core one. */
  sets: string[];
  builtInSets: string[];
  /** The files that are laid over it already. */
  added: Value;
  columns: Column[];
  rows: Row[];
}

interface Word {
  name: string;
  help: string;
}

interface Vocabulary {
  moments: Word[];
  facts: (Word & { kind: "number" | "flag" | "name"; choices: string[]; moments: string[] })[];
  effects: (Word & { usages: string[]; moments: string[] })[];
}

interface Goal {
  topic: string;
  figure: string;
  label: string;
  sign: string;
  low: number;
  high: number;
  levers: string[];
}

interface Form {
  game: string;
  title: string;
  strategy: string;
  strategies: Word[];
  keys: Setting[];
  options: Setting[];
  counters: Setting[];
  newCounter: Key;
  /** The key that chooses an edition, such as the number of players. */
  edition: string | null;
  readings: { key: string; question: string; usual: string; otherwise: string; usualValue: Value }[];
  tables: Table[];
  vocabulary: Vocabulary | null;
  goals: Goal[];
  valued: boolean;
  ideas: { text: string; changes: Change[] }[];
}

interface Problem {
  place?: { source: string; line: number | null; sheet: string | null; row: number | null; column: string | null; key: string | null } | null;
  cause: string;
  fix?: string | null;
}

/** An answer, drawn. Only a finished one has an id. */
interface Frame {
  id?: string;
  title: string;
  html: string;
  charts: string[];
  command: string;
  games: number | null;
  proposal: { met: boolean; changes: Change[] } | null;
}

interface RunEvent {
  notes: string[];
  progress?: number;
  stage?: string;
  rough?: Frame;
  done?: Frame;
  problems?: Problem[];
}

/** `Request` in request.rs. */
interface Asking {
  question?: string | object;
  rules: { names: string[] };
  length?: { games: number };
  uploads: Files;
}

/** One state of the designer's game. It is never changed in place. */
interface Version {
  /** A game's id, or the file that was opened. */
  base: string;
  files: Files;
  /** How the game is played, both before and after. */
  setup: Record<string, Value>;
  edits: Record<string, Value>;
}

interface Named {
  name: string;
  version: Version;
}

/** All that outlives a reload. */
interface Work {
  version: Version;
  undo: Version[];
  redo: Version[];
  pins: (Named & { game: string })[];
  /** What was last being done to each other game. */
  shelved: Record<string, Version>;
  /** What "before" is: `game`, `opened`, or `pin:NAME`. */
  against: string;
  games: number;
  tab: string;
  /** What has been filled in on the tab of questions. */
  fields: Record<string, string | boolean>;
  answers: Record<string, { frame: Frame; request: Asking; of: string }>;
  /** The mark of the files that the server was last started with. */
  startedWith: string;
  savedAt: number;
}
