// The tab of numbers: every key that the first tab leaves.

import { keyLine, legend } from "./controls.js";
import { group, title } from "./dom.js";
import { setupKeys } from "./game.js";

/** @param {Form} form */
export function keysPanel(form) {
  const elsewhere = setupKeys(form);
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const setting of [...form.keys, ...form.options].filter((it) => !elsewhere.includes(it.key))) {
    const [first, ...rest] = setting.key.split(".");
    const heading = rest.length > 0 ? title(first) : "Rules of the game";
    groups.set(heading, [...(groups.get(heading) ?? []), keyLine(setting, title(rest.join(".") || first))]);
  }
  return [legend(), ...[...groups].map(([heading, lines]) => group(heading, "", lines))];
}
