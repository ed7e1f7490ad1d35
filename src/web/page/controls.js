// A control for any key, made from its declaration, and the problems that are shown at it.

import { button, capital, fill, h, plain, prose, select, title } from "./dom.js";
import { edit, known, valueOf, work } from "./store.js";

/** @type {Record<Source, string>} */
const SOURCES = { printed: "printed", assumed: "stand-in", default: "", yours: "yours" };

/**
 * As it is typed.
 * @param {Value} value
 */
export function text(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") : String(value);
}

/**
 * What was typed, as a number or a flag where it plainly is one. The server reads and checks the rest.
 * @param {Key} key
 * @param {string} typed
 * @returns {Value}
 */
export function parse({ kind }, typed) {
  if ((kind === "whole" || kind === "number") && /^-?\d{1,15}(\.\d+)?$/.test(typed.trim())) return Number(typed);
  return kind === "flag" && ["yes", "no"].includes(typed) ? typed === "yes" : typed;
}

/**
 * The edit that gives a key this value: none, if it had the value before.
 * @param {string} key
 * @param {Value} value
 * @param {Value} before
 * @returns {[string, Value | undefined]}
 */
export const changeTo = (key, value, before) => [key, text(value) === text(work.version.setup[key] ?? before) ? undefined : value];

/**
 * @param {Key} key
 * @param {Value} value
 * @param {(value: Value, isTyped: boolean) => void} set
 * @param {Record<string, unknown>} properties
 */
export function input(key, value, set, properties) {
  if (key.kind === "choice") return select(plain(key.choices ?? []), text(value), (it) => set(it, false), properties);
  if (key.kind === "flag") {
    const box = h("input", { type: "checkbox", className: "switch", checked: value === true, ...properties });
    box.onchange = () => set(box.checked, false);
    return box;
  }
  const range = { type: "number", min: key.least, max: key.most, step: key.kind === "whole" ? 1 : "any" };
  const field = h("input", { ...(key.kind === "text" ? { type: "text" } : range), value: text(value), spellcheck: false, ...properties });
  field.oninput = () => set(parse(key, field.value), true);
  return field;
}

/**
 * A key's name, help, range, source and control, as one line.
 * @param {Setting} setting
 */
export function keyLine(setting, label = title(setting.key)) {
  const { key, help, allowed, kind } = setting;
  const [id, source] = [`key-${key}`, h("span", { className: "source" })];
  const line = h("div", { className: "line", "data-key": key });
  const showSource = () => {
    const isEdited = key in work.version.edits;
    const from = isEdited || key in work.version.setup ? "yours" : setting.source;
    line.dataset.source = from;
    const back = `Back to ${text(work.version.setup[key] ?? setting.value) || "empty"}`;
    fill(source, isEdited ? button(`↺ ${back}`, () => edit([[key, undefined]]), { className: "quiet" }) : SOURCES[from]);
  };
  const control = input(setting, valueOf(key, setting.value), (value, isTyped) => {
    edit([changeTo(key, value, setting.value)], isTyped ? key : "");
    showSource();
  }, { id, "aria-describedby": `${id}-help` });
  const range = kind === "flag" || kind === "choice" ? "" : ` ${capital(allowed)}.`;
  fill(line,
    h("div", {}, h("label", { htmlFor: id }, label), h("p", { className: "help", id: `${id}-help` }, prose(`${help}.${range}`))),
    h("div", { className: "control" }, source, control),
    h("p", { className: "problem", role: "alert" }));
  showSource();
  return line;
}

export const legend = () =>
  h("p", { className: "legend" },
    h("span", { "data-source": "printed" }, "printed in the rulebook"),
    h("span", { "data-source": "assumed" }, "a stand-in"),
    h("span", { "data-source": "yours" }, "yours"));

/**
 * A problem in words. Lines that begin with spaces point at a part of a cell, and keep their shape.
 * @param {Problem} problem
 */
export function describe({ cause, fix }) {
  const [first, ...more] = `${capital(cause)}${fix ? `\n${fix}` : ""}`.split("\n");
  const line = (/** @type {string} */ it) => (it.startsWith("  ") ? h("span", { className: "pointer" }, it) : h("span", {}, " ", prose(it)));
  return [h("span", {}, prose(/[.?]$/.test(first) ? first : `${first}.`)), ...more.map(line)];
}

/** @param {string} key */
export const elementOf = (key) => document.querySelector(`#panel [data-key="${CSS.escape(key)}"]`);

/** Marks each control that has a problem, and no other. */
export function showProblems() {
  for (const element of document.querySelectorAll("#panel .wrong")) {
    element.classList.remove("wrong");
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    element.querySelector(".problem")?.replaceChildren();
  }
  for (const problem of known.problems) {
    const element = elementOf(problem.place?.key ?? "");
    element?.classList.add("wrong");
    element?.querySelector("input, select")?.setAttribute("aria-invalid", "true");
    element?.querySelector(".problem")?.append(...describe(problem));
  }
}
