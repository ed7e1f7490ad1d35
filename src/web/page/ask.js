// The tab of longer questions.

import { changeTo, text } from "./controls.js";
import { button, group, h, radios, select, title } from "./dom.js";
import { AnswerBox, SIZES } from "./results.js";
import { edit, known, requestFor, rowsOf, save, update, valueOf, work } from "./store.js";

/** A number that has no range of its own to try moves this far each way. */
const REACH = 2;

const box = new AnswerBox("question", ({ proposal }) => {
  if (!proposal || proposal.changes.length === 0) return null;
  const apply = () => {
    const before = new Map(known.form ? numbers(known.form, false).map((it) => [it.key, it.value]) : []);
    edit(proposal.changes.map(([key, value]) => changeTo(key, value, before.get(key) ?? "")));
  };
  return button(proposal.met ? "Apply this change" : "Apply the nearest change anyway", apply, { className: "primary apply" });
});

/**
 * What was filled in under a name, for this game.
 * @template {string | boolean} T
 * @param {string} name
 * @param {T} usual
 */
const filled = (name, usual) => /** @type {T} */ (work.fields[`${known.form?.game} ${name}`] ?? usual);

/**
 * @param {string} name
 * @param {string | boolean} value
 */
function keep(name, value) {
  work.fields[`${known.form?.game} ${name}`] = value;
  save();
}

/**
 * A field that remembers what is put in it.
 * @param {string} name
 * @param {string | boolean} usual
 * @param {Record<string, unknown>} properties
 */
function field(name, usual, properties = {}) {
  const value = filled(name, usual);
  const element = h("input", { id: name, ...(typeof value === "boolean" ? { type: "checkbox", checked: value } : { type: "text", value }), ...properties });
  element.oninput = () => keep(name, typeof usual === "boolean" ? element.checked : element.value);
  return element;
}

/**
 * Every key and cell that holds a number.
 * @param {Form} form
 * @returns {(Key & {value: Value})[]}
 */
function numbers(form, isEdited = true) {
  const cells = form.tables.flatMap((table) =>
    rowsOf(table).flatMap((row) => table.columns.map((column, at) => ({ ...column, key: `${table.name}.${row.id}.${column.key}`, value: row.values[at] }))));
  const all = [...form.keys, ...form.counters, ...cells].map((it) => ({ ...it, value: isEdited ? valueOf(it.key, it.value) : it.value }));
  return all.filter((it) => typeof it.value === "number");
}

/**
 * Values to try around the present one.
 * @param {Key & {value: Value}} number
 */
function around({ kind, value, least = 0, most = 0 }) {
  const present = Number(value);
  if (kind === "whole") return `${Math.max(least, present - REACH)}..${Math.min(most, present + REACH)}`;
  return [...new Set([0.5, 1, 1.5, 2].map((scale) => Math.min(most, Number((present * scale).toPrecision(6)))))].join(",");
}

/** @typedef {{fields: (HTMLElement | HTMLElement[])[], question: () => string | object}} Question */

/** @returns {Question} */
function worth() {
  const only = field("only", "", { placeholder: "everything" });
  const pairs = field("pairs", false);
  return {
    fields: [h("label", { className: "row" }, "Only these, with commas between them", only), h("label", { className: "row" }, pairs, "Which of them belong together?")],
    question: () => ({ value: { only: only.value.split(",").map((it) => it.trim()).filter(Boolean), pairs: pairs.checked } }),
  };
}

/**
 * @param {Form} form
 * @returns {Question}
 */
function sweep(form) {
  const all = numbers(form);
  const number = all.find((it) => it.key === filled("swept", "")) ?? all.find((it) => it.key in work.version.edits) ?? all[0];
  const choose = (/** @type {string} */ key) => {
    keep("swept", key);
    update({}, "view");
  };
  const options = all.map(({ key, value }) => ({ value: key, label: `${title(key)} (now ${text(value)})` }));
  const values = field(`values ${number.key}`, around(number), { required: true });
  return {
    fields: [
      h("label", { className: "row" }, "The number", select(options, number.key, choose, { id: "swept" })),
      h("label", { className: "row" }, "Values to try", values, h("span", { className: "help" }, "as 4..8 or 1,2,5")),
    ],
    question: () => ({ sweep: { vary: [`${number.key}=${values.value}`] } }),
  };
}

/**
 * The report's goals, and the numbers that may move. Those that the designer has set begin locked.
 * @param {Form} form
 * @returns {Question}
 */
function makeFair(form) {
  const isUsual = (/** @type {Goal} */ goal) => goal === form.goals[0] || goal.figure === "gap:win_rate";
  const goals = form.goals.map((goal) => ({
    ...goal,
    isOn: field(`goal ${goal.topic}`, isUsual(goal)),
    from: field(`low ${goal.topic}`, `${goal.low}`, { className: "short", "aria-label": `${goal.topic}: the least` }),
    to: field(`high ${goal.topic}`, `${goal.high}`, { className: "short", "aria-label": `${goal.topic}: the most` }),
  }));
  const usual = (/** @type {string} */ lever) => /** @type {[string, string]} */ ([lever.split("=")[0], lever.split("=")[1] ?? ""]);
  const levers = new Map(form.goals.flatMap((goal) => goal.levers).map(usual));
  const suggested = new Set(levers.keys());
  for (const number of numbers(form)) {
    const isOffered = form.keys.some((it) => it.key === number.key && it.kind === "whole") || number.key in work.version.edits || number.key.endsWith(".n");
    if (isOffered && !levers.has(number.key)) levers.set(number.key, around(number));
  }
  const movers = [...levers].map(([key, range]) => ({
    key,
    isFree: field(`free ${key}`, suggested.has(key) && !(key in work.version.edits), { className: "switch" }),
    range: field(`range ${key}`, range, { className: "short", placeholder: "any", "aria-label": `Values for ${key}` }),
  }));
  /** A `*` must not move a cell that has a line of its own. */
  const keysOf = (/** @type {string} */ pattern) => {
    const [name, id, column] = pattern.split(".");
    const table = form.tables.find((it) => it.name === name && id === "*");
    const keys = table ? rowsOf(table).map((row) => `${name}.${row.id}.${column}`) : [];
    return keys.some((key) => levers.has(key)) ? keys.filter((key) => !levers.has(key)) : [pattern];
  };
  return {
    fields: [
      h("h3", {}, "What is fair?"),
      goals.map((it) => h("div", { className: "row goal" },
        h("label", {}, it.isOn, h("span", {}, h("strong", {}, it.topic), " ", h("span", { className: "help" }, it.label))), it.from, "to", it.to, h("span", { className: "unit" }, it.sign))),
      h("h3", {}, "What may change?"),
      h("div", { className: "levers" }, movers.map((it) =>
        h("div", { className: "row" }, h("label", {}, it.isFree, title(it.key.replace(".*.", ".each one's "))), h("span", { className: "locked" }, "locked"), it.range))),
    ],
    question: () => ({
      tune: {
        goals: goals.filter((it) => it.isOn.checked).map((it) => `${it.figure}=${it.from.value}${it.sign}..${it.to.value}${it.sign}`),
        vary: movers.filter((it) => it.isFree.checked).flatMap(({ key, range }) => keysOf(key).map((it) => (range.value ? `${it}=${range.value}` : it))),
        across: [],
      },
    }),
  };
}

/** @returns {Question} */
function report() {
  const quick = field("quick", true);
  return { fields: [h("label", { className: "row" }, quick, "A quick first look, with fewer games")], question: () => ({ report: { quick: quick.checked } }) };
}

/** @type {{value: string, label: string, heading: string, verb: string, make: (form: Form) => Question}[]} */
const QUESTIONS = [
  { value: "worth", label: "Worth", heading: "What is each ability or card worth?", verb: "Measure them", make: worth },
  { value: "sweep", label: "Sweep", heading: "What happens as one number moves?", verb: "Sweep it", make: sweep },
  { value: "fair", label: "Make it fair", heading: "What is the smallest change that makes it fair?", verb: "Find a change", make: makeFair },
  { value: "doubt", label: "Stand-ins", heading: "Would the answer change if the stand-ins are wrong?", verb: "Try other values", make: () => ({ fields: [], question: () => "sensitivity" }) },
  { value: "report", label: "Full report", heading: "How is it all balanced?", verb: "Make the report", make: report },
];

/** @param {Form} form */
export function askPanel(form) {
  const offered = QUESTIONS.filter((it) => it.value !== "worth" || form.valued);
  const chosen = offered.find((it) => it.value === filled("question", "")) ?? offered[0];
  const choose = (/** @type {string} */ value) => {
    keep("question", value);
    update({}, "view");
  };
  const { fields, question } = chosen.make(form);
  const sizes = [{ value: "", label: "As many games as it needs" }, ...SIZES];
  const size = select(sizes, filled("games", ""), (games) => keep("games", games), { "aria-label": "Games for this question" });
  const asking = h("form", { className: "question" }, ...fields,
    h("div", { className: "bar" }, h("button", { className: "primary", id: "ask" }, chosen.verb), size));
  asking.onsubmit = async (event) => {
    event.preventDefault();
    const answered = box.ask("ask", { ...requestFor(), question: question(), length: size.value ? { games: Number(size.value) } : undefined });
    box.element.scrollIntoView({ block: "nearest" });
    await answered;
    if (box.element.isConnected) box.recall().scrollIntoView({ block: "start", behavior: "smooth" });
  };
  return [
    h("div", { className: "segments", role: "radiogroup", "aria-label": "Question" }, radios("question", offered, chosen.value, choose)),
    group(chosen.heading, "", asking),
    box.recall(),
  ];
}
