// Making elements. Text always goes in as text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An element. A property that it lacks, such as `aria-label`, becomes an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Child | Child[])[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name in element && name !== "list") Reflect.set(element, name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} properties
 */
export const button = (label, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, label);

/**
 * @param {{value: string, label: string}[]} options
 * @param {string} value
 * @param {(value: string) => void} choose
 * @param {Record<string, unknown>} properties
 */
export function select(options, value, choose, properties = {}) {
  const element = h("select", { ...properties, value }, options.map((it) => h("option", { value: it.value }, it.label)));
  element.onchange = () => choose(element.value);
  return element;
}

/** @param {string[]} values */
export const plain = (values) => values.map((value) => ({ value, label: value }));

/**
 * Radio buttons that look like one bar.
 * @param {string} name
 * @param {{value: string, label: string}[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export const radios = (name, options, chosen, choose) =>
  options.map(({ value, label }) =>
    h("label", {},
      h("input", { type: "radio", name, id: `${name}-${value}`, checked: value === chosen, onchange: () => choose(value) }),
      h("span", {}, label)));

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
export const prose = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A key as words: `lich_health` is `Lich health`.
 * @param {string} key
 */
export const title = (key) => capital(key.replaceAll("_", " ").replaceAll(".", " · "));

/**
 * @param {string} heading
 * @param {(Child | Child[])[]} children
 */
export function showDialog(heading, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  fill(dialog, h("header", {}, h("h2", { id: "dialog-title" }, heading), button("Close", () => dialog.close())), ...children);
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/**
 * A heading, a sentence under it, and a body.
 * @param {string} heading
 * @param {string} lead
 * @param {(Child | Child[])[]} children
 */
export const group = (heading, lead, ...children) =>
  h("section", { className: "group" }, h("h2", {}, heading), lead !== "" && h("p", { className: "lead" }, prose(lead)), ...children);
