// The tab of own rules: each is chosen from the vocabulary or typed, and is read back in English.

import { input, keyLine, text } from "./controls.js";
import { button, fill, group, h, plain, prose, select, showDialog, title } from "./dom.js";
import { AnswerBox } from "./results.js";
import { edit, known, requestFor, rowsOf, valueOf, withoutRow, work } from "./store.js";
import { freeName, slug } from "./version.js";

/** The columns that every rule shows. The others are folded away. */
const MAIN = ["name", "when", "if", "do", "enabled"];
const COMPARISONS = { ">=": "is at least", "<=": "is at most", "==": "is", "!=": "is not" };

/** The rules whose other columns are unfolded. */
const unfolded = /** @type {Set<string>} */ (new Set());

const countersOf = (/** @type {Form} */ form) =>
  [...new Set([...form.counters.map((it) => it.key), ...Object.keys(work.version.edits).filter((key) => key.startsWith("counters."))])];

/**
 * A menu of words. Choosing one shows the fields that complete it.
 * @param {string} prompt
 * @param {{value: string, label: string}[]} options
 * @param {(word: string) => {fields: HTMLElement[], phrase: () => string}} complete
 * @param {(phrase: string) => void} add
 */
function builder(prompt, options, complete, add) {
  const rest = h("span", { className: "rest" });
  const menu = select([{ value: "", label: prompt }, ...options], "", (word) => {
    if (word === "") return fill(rest);
    const { fields, phrase } = complete(word);
    form.onsubmit = (event) => {
      event.preventDefault();
      add(phrase());
    };
    fill(rest, fields, h("button", {}, "Add"));
  }, { "aria-label": prompt });
  const form = h("form", { className: "builder" }, menu, rest);
  return form;
}

/**
 * @param {Vocabulary["facts"]} facts
 * @param {(phrase: string) => void} add
 */
function conditionBuilder(facts, add) {
  const options = facts.map(({ name, help }) => ({ value: name, label: `${name}: ${help}` }));
  return builder("Choose a condition…", options, (name) => {
    const { kind, choices } = /** @type {Vocabulary["facts"][number]} */ (facts.find((it) => it.name === name));
    if (kind === "flag") {
      const truth = select([{ value: "", label: "is true" }, { value: "not ", label: "is false" }], "", () => {}, { "aria-label": "Truth" });
      return { fields: [truth], phrase: () => truth.value + name };
    }
    const signs = Object.entries(COMPARISONS).slice(kind === "name" ? 2 : 0).map(([value, label]) => ({ value, label }));
    const sign = select(signs, signs[0].value, () => {}, { "aria-label": "Comparison" });
    const amount = choices.length > 0
      ? select(plain(choices), choices[0], () => {}, { "aria-label": "Value" })
      : h("input", { type: "text", value: kind === "number" ? "1" : "", required: true, "aria-label": "Value" });
    return { fields: [sign, amount], phrase: () => `${name} ${sign.value} ${amount.value}` };
  }, add);
}

/**
 * @param {Vocabulary["effects"]} effects
 * @param {(phrase: string) => void} add
 */
function effectBuilder(effects, add) {
  const options = effects.flatMap(({ usages, help }) => usages.map((value) => ({ value, label: `${value}: ${help}` })));
  return builder("Choose an effect…", options, (usage) => {
    const amount = h("input", { type: "text", value: "1", required: true, "aria-label": "Amount" });
    return { fields: usage.includes("X") ? [h("label", {}, "X is ", amount)] : [], phrase: () => usage.replace("X", amount.value) };
  }, add);
}

/**
 * @param {Form} form
 * @param {Vocabulary} words
 * @param {Table} table
 * @param {Row} row
 */
function card(form, words, table, row) {
  const keyOf = (/** @type {string} */ name) => `${table.name}.${row.id}.${name}`;
  const place = (/** @type {string} */ name) => table.columns.findIndex((column) => column.key === name);
  const cell = (/** @type {string} */ name) => valueOf(keyOf(name), row.values[place(name)]);
  const set = (/** @type {string} */ name, /** @type {Value} */ value, isTyped = false) => {
    // A new rule is nothing but its edits, so those that it needs stay even when they are empty.
    const isNeeded = row.isNew && table.columns[place(name)].blank === null;
    edit([[keyOf(name), !isNeeded && text(value) === text(row.values[place(name)]) ? undefined : value]], isTyped ? keyOf(name) : "");
  };
  const control = (/** @type {string} */ name, properties = {}) =>
    input(table.columns[place(name)], cell(name), (value, isTyped) => set(name, value, isTyped), { id: keyOf(name), ...properties });
  const field = (/** @type {string} */ name, /** @type {HTMLElement[]} */ ...parts) =>
    h("div", { className: "field", "data-key": keyOf(name) },
      h("label", { htmlFor: keyOf(name) }, title(name)),
      h("div", {}, parts, h("p", { className: "problem", role: "alert" })));
  const append = (/** @type {string} */ name, /** @type {string} */ joint) => (/** @type {string} */ phrase) => {
    const before = text(cell(name)).trim();
    // `and` binds more tightly than `or`.
    set(name, before === "" ? phrase : `${name === "if" && / or /.test(before) ? `(${before})` : before}${joint}${phrase}`);
    document.getElementById(keyOf(name))?.focus();
  };

  const when = text(cell("when"));
  const moments = words.moments.map(({ name, help }) => ({ value: name, label: `${name}: ${help.replaceAll("`", "")}` }));
  if (!moments.some((it) => it.value === when)) moments.unshift({ value: when, label: when });
  const counters = countersOf(form).map((key) => ({ name: key.replace("counters.", ""), help: "Your own counter", moments: [when] }));
  const facts = [...words.facts, ...counters.map((it) => ({ ...it, kind: /** @type {const} */ ("number"), choices: [] }))];
  const effects = [...words.effects, ...counters.map((it) => ({ ...it, usages: [" +X", " -X", " = X"].map((end) => it.name + end) }))];
  const others = table.columns.filter((column) => !MAIN.includes(column.key));
  const more = h("details", { open: unfolded.has(row.id) },
    h("summary", {}, "Owner, limit and more"),
    others.map(({ key, help }) => field(key, control(key), h("p", { className: "help" }, prose(`${help}.`)))));
  more.ontoggle = () => (more.open ? unfolded.add(row.id) : unfolded.delete(row.id));

  return h("article", { className: "rule", "aria-label": text(cell("name")) || row.id },
    h("header", { "data-key": keyOf("name") },
      control("name", { placeholder: row.id, "aria-label": "The rule's name" }),
      h("label", {}, control("enabled"), " Played"),
      row.isNew && button("Delete", () => edit(withoutRow(table, row)), { className: "quiet" }),
      h("p", { className: "problem", role: "alert" })),
    field("when", select(moments, when, (it) => set("when", it), { id: keyOf("when") })),
    field("if", control("if", { placeholder: "always" }), conditionBuilder(facts.filter((it) => it.moments.includes(when)), append("if", " and "))),
    field("do", control("do", { placeholder: "type an effect, or choose one" }), effectBuilder(effects.filter((it) => it.moments.includes(when)), append("do", ", "))),
    more,
    h("footer", {}, h("p", { className: "meaning", "data-rule": row.id, "aria-live": "polite" }), button("Show a game in which it fires", () => showFiring(row.id))));
}

/** @param {string} id */
function showFiring(id) {
  const box = new AnswerBox("replay");
  showDialog("A game in which it fires", box.element).onclose = () => box.stop();
  box.ask("ask", { ...requestFor(), question: { replay: { game: 1, find: `rule:${id}` } } }).then(() => {
    const name = text(valueOf(`rules.${id}.name`, "")) || id;
    const firings = [...box.element.querySelectorAll("li")].filter((move) => move.textContent?.toLowerCase().includes(name.toLowerCase()));
    firings.forEach((move) => move.classList.add("fired"));
    firings[0]?.scrollIntoView({ block: "center" });
  });
}

/** Puts each rule's meaning under it. A rule that cannot be read has none. */
export function showMeanings() {
  for (const element of document.querySelectorAll("#panel .meaning")) {
    fill(element, prose(known.meanings.get(element.getAttribute("data-rule") ?? "") ?? ""));
  }
}

/** @param {Form} form */
function counters(form) {
  const name = h("input", { type: "text", id: "counter", placeholder: "such as rage", required: true, "aria-label": "A new counter's name" });
  const add = h("form", { className: "bar" }, name, h("button", {}, "Add a counter"));
  add.onsubmit = (event) => {
    event.preventDefault();
    edit([[`counters.${slug(name.value).replaceAll("-", "_")}`, 0]]);
  };
  /** @type {(key: string) => Setting} */
  const setting = (key) => form.counters.find((it) => it.key === key) ?? { ...form.newCounter, key, value: "", source: "yours" };
  return group("Counters", "A counter is a number of your own that each player has. Rules can read it and change it.",
    countersOf(form).map((key) => keyLine(setting(key), key.replace("counters.", ""))), add);
}

/**
 * @param {Form} form
 * @param {Table} table
 */
export function rulesPanel(form, table) {
  const [words, rows] = [/** @type {Vocabulary} */ (form.vocabulary), rowsOf(table)];
  const add = () => {
    const id = freeName("my-rule", (it) => rows.some((row) => row.id === it));
    const key = `${table.name}.${id}`;
    edit([[`${key}.name`, title(id.replaceAll("-", " "))], [`${key}.when`, words.moments[0].name], [`${key}.do`, ""]]);
    document.getElementById(`${key}.when`)?.focus();
  };
  return [
    group("Your own rules", "A rule says: when this happens, and if this holds, do that.",
      rows.map((row) => card(form, words, table, row)),
      button("Write a rule", add, { className: "primary", id: "add-rule" })),
    counters(form),
  ];
}
