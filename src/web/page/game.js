// The first tab: how the game is played, and some ideas to begin with.

import { input, text } from "./controls.js";
import { button, capital, group, h, prose, radios, select, title } from "./dom.js";
import { savedVariants } from "./files.js";
import { become, edit, rowsOf, setUp, update, valueOf, work } from "./store.js";
import { fresh } from "./version.js";

const CORE = "core";

/** @param {Form} form */
export const setupKeys = (form) => [form.edition, ...form.readings.map((it) => it.key), ...form.tables.map((it) => it.setsKey)];

/**
 * @param {string} key
 * @param {string} label
 * @param {string} help
 * @param {HTMLElement} control
 */
const line = (key, label, help, control) =>
  h("div", { className: "line", "data-key": key },
    h("div", {}, h("span", { className: "label", id: `label-${key}` }, label), help !== "" && h("p", { className: "help" }, prose(help))),
    control,
    h("p", { className: "problem", role: "alert" }));

/**
 * @param {string} key
 * @param {HTMLElement[]} options
 */
const segments = (key, options) => h("div", { className: "segments", role: "radiogroup", "aria-labelledby": `label-${key}` }, options);

/**
 * The sets of a table besides the core one.
 * @param {Table} table
 */
export function setsOf(table) {
  const at = table.columns.findIndex((column) => column.key === "set");
  const sets = rowsOf(table).map((row) => text(valueOf(`${table.name}.${row.id}.set`, row.values[at])));
  return [...new Set(sets)].filter((set) => set !== CORE && set !== "");
}

/**
 * @param {Form} form
 * @param {Table} table
 */
function expansions(form, table) {
  const setting = form.keys.find((it) => it.key === table.setsKey);
  if (!setting) return null;
  const { key } = setting;
  const chosen = [valueOf(key, setting.value)].flat().map(String);
  const toggle = (/** @type {string} */ set) => {
    const sets = chosen.includes(set) ? chosen.filter((it) => it !== set) : [...chosen, set];
    // The built-in game has none of the designer's own sets, so to play one is an edit.
    if (sets.every((it) => table.builtInSets.includes(it))) setUp(key, sets);
    else edit([[key, sets]]);
  };
  const boxes = [...new Set([...setsOf(table), ...chosen])].map((set) =>
    h("label", {}, h("input", { type: "checkbox", id: `set-${set}`, checked: chosen.includes(set), onchange: () => toggle(set) }), h("span", {}, set)));
  return line(key, title(key), "The sets that are played besides the core one.", h("div", { className: "segments apart", role: "group", "aria-labelledby": `label-${key}` }, boxes));
}

/** @param {Form} form */
function edition(form) {
  const setting = form.keys.find((it) => it.key === form.edition);
  if (!setting) return null;
  const { key, least = 0, most = 0 } = setting;
  const options = Array.from({ length: most - least + 1 }, (_, at) => ({ value: `${least + at}`, label: `${least + at}` }));
  return line(key, title(key), `${setting.help}.`, segments(key, radios(key, options, text(valueOf(key, setting.value)), (it) => setUp(key, Number(it)))));
}

/** @param {Form} form */
function skill(form) {
  const chosen = text(valueOf("strategy", form.strategy));
  const names = [...new Set([...form.strategies.map((it) => it.name), chosen])];
  const help = form.strategies.find((it) => it.name === chosen)?.help ?? "A strategy from your own files.";
  const options = names.map((name) => ({ value: name, label: capital(name) }));
  return line("strategy", "Who plays", help, select(options, chosen, (it) => setUp("strategy", it), { id: "strategy", "aria-labelledby": "label-strategy" }));
}

/**
 * @param {Form} form
 * @param {Form["readings"][number]} reading
 */
function question(form, { key, question, usual, otherwise, usualValue }) {
  const setting = /** @type {Setting} */ (form.keys.find((it) => it.key === key));
  const others = (setting.kind === "flag" ? [true, false] : (setting.choices ?? [])).filter((it) => it !== usualValue);
  const value = valueOf(key, setting.value);
  if (others.length !== 1) {
    return line(key, question, "", input(setting, value, (it, isTyped) => setUp(key, it, isTyped ? key : ""), { id: key, "aria-labelledby": `label-${key}` }));
  }
  const options = [{ value: "usual", label: capital(usual) }, { value: "otherwise", label: capital(otherwise) }];
  const choose = (/** @type {string} */ it) => setUp(key, it === "usual" ? usualValue : others[0]);
  const element = line(key, question, "", segments(key, radios(key, options, value === usualValue ? "usual" : "otherwise", choose)));
  element.classList.add("reading");
  return element;
}

/** @param {Form["ideas"][number]} idea */
function idea({ text: words, changes }, at = 0) {
  const isOn = changes.every(([key, value]) => key in work.version.edits && text(work.version.edits[key]) === text(value));
  const toggle = () => edit(changes.map(([key, value]) => [key, isOn ? undefined : value]));
  return button(words, toggle, { className: "idea", id: `idea-${at}`, "aria-pressed": isOn });
}

/**
 * The files that are open, if any.
 * @param {string} game
 */
export function opened(game) {
  const { base, files } = work.version;
  if (Object.keys(files).length === 0) return null;
  const variants = savedVariants(work.version);
  return group("Your files", "The page holds its own copy of each. To take up a change that you have saved since, open that file again.",
    h("p", { className: "files" },
      Object.keys(files).map((name) => h("code", {}, name)),
      button("Close them", () => become(fresh(game)), { className: "quiet" })),
    variants.length > 1 && line("base", "Variant", "This saved run holds several.",
      select(variants, base, (it) => become({ ...work.version, base: it }), { id: "base", "aria-labelledby": "label-base" })));
}

/** @param {Form} form */
export const gamePanel = (form) => [
  opened(form.game),
  group("Try an idea", form.ideas.length > 0 ? "Press one, and watch the results change." : "",
    h("div", { className: "ideas" },
      form.ideas.map(idea),
      button("Or change a number of your own →", () => update({ tab: "keys" }, "view"), { className: "idea own" }))),
  group("At the table", "These hold both before and after your changes.", edition(form), form.tables.map((it) => expansions(form, it)), skill(form)),
  form.readings.length > 0 &&
    group("How do you read the rulebook?", "It leaves these open. The first answer to each is only our guess.", form.readings.map((it) => question(form, it))),
];
