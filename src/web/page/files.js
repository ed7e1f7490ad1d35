// Opening the designer's files, and handing files back.

import { post, problemsOf } from "./api.js";
import { button, h, showDialog } from "./dom.js";
import { problemLine } from "./results.js";
import { become, known, mine, requestFor, tableNames, update, valueOf, work } from "./store.js";
import { base64, decode, fresh, slug, toml } from "./version.js";

/** In base64, files of this size just fit in a request. */
const MAX_MIB = 20;

/**
 * @param {string} heading
 * @param {Problem[]} problems
 */
const refuse = (heading, problems) => showDialog(heading, h("ul", { className: "problems" }, problems.map(problemLine)));

/**
 * @param {string} name
 * @param {Promise<Response>} response
 */
export async function download(name, response) {
  try {
    const href = URL.createObjectURL(await (await response).blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    refuse("Nothing was downloaded", problemsOf(error));
  }
}

/** One house-rule file or, if it names others, a zip of them all. */
export function downloadRules() {
  const name = slug(mine().name);
  if (Object.keys(work.version.files).length > 0) return download(`${name}.zip`, post("zip", requestFor()));
  return download(`${name}.toml`, Promise.resolve(new Response(new Blob([toml(mine(), tableNames())], { type: "application/toml" }))));
}

/**
 * The variants of the saved run that a version builds on, each as a value for `base`.
 * @param {Version} version
 * @returns {{value: string, label: string}[]}
 */
export function savedVariants({ base, files }) {
  const name = Object.keys(files).find((it) => /\.json$/i.test(it) && (base === it || base.startsWith(`${it}#`))) ?? "";
  try {
    /** @type {{variant: string}[]} */
    const rules = JSON.parse(decode(files[name])).rules;
    return rules.map((it, at) => ({ value: `${name}#${at + 1}`, label: it.variant }));
  } catch {
    // It is no saved run, or the server will say what is wrong with it.
    return [];
  }
}

/**
 * Asks what a spreadsheet is for, and then reads it so.
 * @param {string} name
 * @param {string} content
 * @param {Table[]} tables
 */
export function offerTable(name, content, tables) {
  const use = async (/** @type {Table} */ table, /** @type {string} */ key, /** @type {Value} */ value) => {
    const { version } = work;
    const edits = { ...version.edits, [key]: value };
    // Edits of the cells of a table that is replaced would have no rows to lie on.
    if (key.endsWith("_file")) Object.keys(edits).filter((it) => it.startsWith(`${table.name}.`)).forEach((it) => delete edits[it]);
    const next = { ...version, edits, files: { ...version.files, [name]: content } };
    try {
      /** @type {Form} */
      const form = await (await post("form", requestFor([{ ...mine(), version: next }]))).json();
      const sets = form.keys.find((it) => it.key === table.setsKey);
      const added = form.tables.find((it) => it.name === table.name)?.sets.filter((set) => !table.sets.includes(set)) ?? [];
      if (sets && added.length > 0) edits[sets.key] = [valueOf(sets.key, sets.value), added].flat();
      dialog.close();
      work.tab = table.name;
      become(next);
    } catch (error) {
      refuse(`${name} was not opened`, problemsOf(error));
    }
  };
  const dialog = showDialog(`What is in ${name}?`, tables.map((table) => {
    const [add, earlier] = [`add_${table.name}`, [valueOf(`add_${table.name}`, table.added)].flat()];
    return h("div", { className: "ideas" },
      button(`More ${table.name}, or changes to some`, () => use(table, add, [...earlier.filter((it) => it !== name), name]), { className: "idea" }),
      !table.holdsRules && button(`All the ${table.name}, in place of those here`, () => use(table, `${table.name}_file`, name), { className: "idea" }));
  }));
}

/**
 * The file among these that no other names, and that holds rules.
 * @param {Files} files
 */
function rulesAmong(files) {
  const texts = Object.keys(files).filter((name) => /\.toml$/i.test(name)).map((name) => ({ name, text: decode(files[name]) }));
  const isNamed = (/** @type {string} */ name) => texts.some((it) => it.name !== name && ['"', "'", "/"].some((start) => it.text.includes(start + name)));
  const candidates = Object.keys(files).filter((name) => /\.(toml|json)$/i.test(name));
  return candidates.find((name) => !isNamed(name)) ?? candidates[0];
}

/**
 * Whether a file is a strategy for the present game.
 * @param {string} name
 * @param {Files} files
 */
const isStrategy = (name, files) =>
  post("check", requestFor([{ name: "test", version: { ...fresh(known.form?.game ?? "", files), setup: { strategy: name } } }])).then(() => true, () => false);

/** @param {File[]} chosen */
export async function openFiles(chosen) {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MAX_MIB << 20) {
    refuse("Nothing was opened", [{ cause: `these files are larger than the limit of ${MAX_MIB} MiB`, fix: "The command line takes larger ones." }]);
    return;
  }
  /** @type {Files} */
  const files = {};
  for (const file of chosen) {
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return void refuse("Nothing was opened", [{ cause: `${file.name} cannot be read`, fix: "If it is a folder, choose the files in it." }]);
    files[file.name] = base64(new Uint8Array(bytes));
  }
  const [{ version }, { form }, names] = [work, known, Object.keys(files)];
  const [rules, merged] = [rulesAmong(files), { ...version.files, ...files }];
  const script = rules ?? names.find((name) => /\.rhai$/i.test(name));
  const isMissing = (/** @type {string} */ name) => known.problems.some((it) => it.place?.source.endsWith(name));
  if (names.every((name) => name in version.files) || (!form && names.some(isMissing))) {
    // A newer copy of a file that is open, or one that those are waiting for.
    become({ ...version, files: merged });
  } else if (script && (await isStrategy(script, files))) {
    become({ ...version, files: merged, setup: { ...version.setup, strategy: script } });
  } else if (rules) {
    const variants = savedVariants(fresh(rules, files));
    update({ against: "game", tab: "game" }, "view");
    become(fresh(variants.length > 1 ? variants[variants.length - 1].value : rules, files));
  } else if (script) {
    become({ ...version, files: merged, setup: { ...version.setup, strategy: script } });
  } else if (form && names.length === 1 && form.tables.length > 0) {
    offerTable(names[0], files[names[0]], form.tables);
  } else if (names.length > 0) {
    refuse("Nothing was opened", [{ cause: "none of these files is a house-rule file or a saved run", fix: "Open spreadsheets one at a time, or with the .toml file that names them." }]);
  }
}
