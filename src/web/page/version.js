// A version as a house-rule file. The server plays the very file that the designer downloads.

export const MINE = "My version";

/**
 * @param {string} base
 * @param {Files} files
 * @returns {Version}
 */
export const fresh = (base, files = {}) => ({ base, files, setup: {}, edits: {} });

/** @param {string} key */
export const namesFiles = (key) => key.endsWith("_file") || key.startsWith("add_");

/** @param {Uint8Array} bytes */
export function base64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/** @param {string} text */
export const encode = (text) => base64(new TextEncoder().encode(text));

/** @param {string} encoded */
export const decode = (encoded) => new TextDecoder().decode(Uint8Array.from(atob(encoded), (it) => it.charCodeAt(0)));

/** @param {string} name */
export const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");

/**
 * `stem`, or else `stem-2` and so on, whichever is free first.
 * @param {string} stem
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(stem, isTaken) {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
  return name;
}

/**
 * @param {Value} value
 * @returns {string}
 */
const tomlValue = (value) =>
  Array.isArray(value) ? `[${value.map(tomlValue).join(", ")}]` : JSON.stringify(value).replaceAll("\x7f", "\\u007f");

/** @param {string[]} parts */
const tomlKey = (parts) => parts.map((part) => (/^[\w-]+$/.test(part) ? part : tomlValue(part))).join(".");

/**
 * Plain keys come first, and then a heading for each row of a table.
 * @param {Named} named
 * @param {string[]} tables
 */
export function toml({ name, version }, tables) {
  const values = { ...version.setup, ...version.edits };
  const lines = [`extends = ${tomlValue(version.base)}`, `name = ${tomlValue(name)}`];
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  const hasOptions = Object.keys(values).some((key) => key.startsWith("strategy."));
  for (const [key, value] of Object.entries(values)) {
    const parts = key === "strategy" && hasOptions ? [key, "extends"] : key.split(".");
    if (parts.length === 3 && tables.includes(parts[0])) {
      const heading = `\n[${tomlKey(parts.slice(0, 2))}]`;
      rows.set(heading, [...(rows.get(heading) ?? []), `${tomlKey(parts.slice(2))} = ${tomlValue(value)}`]);
    } else {
      lines.push(`${tomlKey(parts)} = ${tomlValue(value)}`);
    }
  }
  return [...lines, ...[...rows].flat(2), ""].join("\n");
}

/** @param {Version} version */
export const isUntouched = ({ setup, edits }) => Object.keys({ ...setup, ...edits }).length === 0;

/**
 * A request about some versions, of which the first is the baseline.
 * @param {Named[]} all
 * @param {string[]} tables
 * @returns {Asking}
 */
export function about(all, tables) {
  /** @type {Files} */
  const uploads = {};
  const own = all.findLast(({ version }) => Object.keys(version.files).length > 0)?.version.files ?? {};
  Object.assign(uploads, own);
  const names = all.map((named) => {
    const { base, files } = named.version;
    const stem = slug(named.name) || "version";
    // Another version may have other files of the same names, so it gets a folder.
    const isApart = Object.entries(files).some(([name, content]) => own[name] !== content);
    const folder = isApart ? `${freeName(stem, (it) => Object.keys(uploads).some((name) => name.startsWith(`${it}/`)))}/` : "";
    for (const [name, content] of Object.entries(files)) uploads[folder + name] = content;
    // A pin keeps its own name in the results.
    if (isUntouched(named.version) && !("game" in named)) return folder + base;
    const name = `${folder}${freeName(stem, (it) => `${folder}${it}.toml` in uploads)}.toml`;
    uploads[name] = encode(toml(named, tables));
    return name;
  });
  return { rules: { names }, uploads };
}

/**
 * A short mark that differs when the data do (FNV-1a).
 * @param {unknown} data
 */
export function mark(data) {
  const text = JSON.stringify(data);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${hash}`;
}
