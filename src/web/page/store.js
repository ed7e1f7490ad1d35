// The designer's work, with undo. The browser keeps it, so it outlives a reload and the server.

import { MINE, about, fresh } from "./version.js";

const MAX_UNDO = 200;
/** Fewer steps outlive a reload, since all are written at every edit. */
const MAX_UNDO_KEPT = 30;
/** Typing in one field is one step to undo, until a pause this long. */
const PAUSE_MS = 1500;

/** @type {Work} */
export const work = {
  version: fresh(""),
  undo: [],
  redo: [],
  pins: [],
  shelved: {},
  against: "game",
  games: 100_000,
  tab: "game",
  fields: {},
  answers: {},
  startedWith: "",
  savedAt: 0,
};

/** What the server has said of the present version. */
export const known = {
  /** The values before any edit. It is null while the files that were opened cannot be read. */
  form: /** @type {Form | null} */ (null),
  problems: /** @type {Problem[]} */ ([]),
  /** Each own rule in plain English, by its id. */
  meanings: /** @type {Map<string, string>} */ (new Map()),
  /** Whether the browser refuses to keep the work. */
  isUnsaved: false,
};

/**
 * `typed`: the version changed, and the field shows it already. `changed`: anything may have.
 * `view`: only what is in view did.
 * @typedef {"typed" | "changed" | "view"} News
 */

/** @type {(news: News) => void} */
let listener = () => {};
let typing = { key: "", at: 0 };

/** @param {(news: News) => void} listen */
export function onNews(listen) {
  listener = listen;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {IDBDatabase | undefined} */
let database;

/** Takes up what was kept, by this tab or another. Returns whether that was newer. */
export async function restore() {
  try {
    if (!database) {
      const opening = indexedDB.open("towerlab", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("work");
      database = await settled(opening);
    }
    /** @type {Work | undefined} */
    const kept = await settled(database.transaction("work").objectStore("work").get("work"));
    if (kept && kept.savedAt > work.savedAt) return Boolean(Object.assign(work, kept));
  } catch {
    known.isUnsaved = true;
  }
  return false;
}

export function save() {
  work.savedAt = Date.now();
  const transaction = database?.transaction("work", "readwrite");
  if (!transaction) return;
  transaction.objectStore("work").put({ ...work, undo: work.undo.slice(-MAX_UNDO_KEPT), redo: work.redo.slice(-MAX_UNDO_KEPT) }, "work");
  transaction.onabort = () => (known.isUnsaved = true);
  transaction.commit();
}

/**
 * @param {Partial<Work>} changes
 * @param {News} news
 */
export function update(changes, news = "changed") {
  Object.assign(work, changes);
  save();
  listener(news);
}

/**
 * Goes on to another version, as a step that can be undone.
 * @param {Version} version
 * @param {string} typedKey The key whose field is being typed in, if any.
 */
export function become(version, typedKey = "") {
  const goesOn = typedKey !== "" && typedKey === typing.key && Date.now() - typing.at < PAUSE_MS;
  typing = { key: typedKey, at: Date.now() };
  const undo = goesOn ? work.undo : [...work.undo, work.version].slice(-MAX_UNDO);
  update({ version, undo, redo: [] }, typedKey ? "typed" : "changed");
}

export function undo() {
  const version = work.undo.at(-1);
  typing.key = "";
  if (version) update({ version, undo: work.undo.slice(0, -1), redo: [...work.redo, work.version] });
}

export function redo() {
  const version = work.redo.at(-1);
  if (version) update({ version, redo: work.redo.slice(0, -1), undo: [...work.undo, work.version] });
}

/**
 * Sets keys. `undefined` takes an edit back.
 * @param {[string, Value | undefined][]} changes
 */
export function edit(changes, typedKey = "") {
  const edits = { ...work.version.edits };
  for (const [key, value] of changes) {
    if (value === undefined) delete edits[key];
    else edits[key] = value;
  }
  become({ ...work.version, edits }, typedKey);
}

/**
 * Sets a key for both before and after.
 * @param {string} key
 * @param {Value} value
 */
export function setUp(key, value, typedKey = "") {
  const edits = { ...work.version.edits };
  delete edits[key];
  become({ ...work.version, edits, setup: { ...work.version.setup, [key]: value } }, typedKey);
}

/**
 * The value in force.
 * @param {string} key
 * @param {Value} otherwise
 */
export const valueOf = (key, otherwise) => work.version.edits[key] ?? work.version.setup[key] ?? otherwise;

/**
 * A table's rows before any edit, and then those that edits have added.
 * @param {Table} table
 * @returns {Row[]}
 */
export function rowsOf(table) {
  const rows = new Map(table.rows.map((row) => [row.id, row]));
  for (const key of Object.keys(work.version.edits)) {
    const [name, id] = key.split(".");
    if (name !== table.name || rows.has(id)) continue;
    const values = table.columns.map((column) => (column.kind === "flag" ? column.blank === "yes" : (column.blank ?? "")));
    rows.set(id, { id, values, sources: values.map(() => "yours"), isNew: true });
  }
  return [...rows.values()];
}

/**
 * The changes that take back every edit of one row.
 * @param {Table} table
 * @param {Row} row
 * @returns {[string, undefined][]}
 */
export const withoutRow = (table, row) =>
  Object.keys(work.version.edits).filter((key) => key.startsWith(`${table.name}.${row.id}.`)).map((key) => [key, undefined]);

export const mine = () => ({ name: MINE, version: work.version });

export const tableNames = () => known.form?.tables.map((table) => table.name) ?? [];

/** @param {Named[]} versions */
export const requestFor = (versions = [mine()]) => about(versions, tableNames());

export const pinsOfThisGame = () => work.pins.filter((pin) => pin.game === known.form?.game);
