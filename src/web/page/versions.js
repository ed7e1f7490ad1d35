// The tab of pinned versions.

import { text } from "./controls.js";
import { button, group, h } from "./dom.js";
import { AnswerBox, builtIn } from "./results.js";
import { become, mine, pinsOfThisGame, requestFor, update, work } from "./store.js";
import { freeName } from "./version.js";

const MAX_TOLD = 8;

const box = new AnswerBox("pins");

/**
 * @param {Version} version
 * @param {string} game
 */
function summary({ base, setup, edits }, game) {
  const all = Object.entries({ ...setup, ...edits }).map(([key, value]) => `${key} = ${text(value)}`);
  const told = [...(base === game ? [] : [base]), ...all.slice(0, MAX_TOLD)];
  if (all.length > MAX_TOLD) told.push(`and ${all.length - MAX_TOLD} more`);
  return told.join("; ") || "The built-in game";
}

/** @param {Form} form */
export function versionsPanel(form) {
  const [{ game }, pins] = [form, pinsOfThisGame()];
  const usual = `Version ${pins.length + 1}`;
  const name = h("input", { type: "text", id: "pin-name", placeholder: usual, maxLength: 60, "aria-label": "A name for this version" });
  const pinning = h("form", { className: "bar" }, name, h("button", { className: "primary" }, "Pin this version"));
  pinning.onsubmit = (event) => {
    event.preventDefault();
    const free = freeName(name.value.trim() || usual, (it) => pins.some((pin) => pin.name === it));
    update({ pins: [...work.pins, { name: free, game, version: work.version }] });
  };
  const line = (/** @type {Work["pins"][number]} */ pin) => {
    const remove = () => confirm(`Delete ${pin.name}? This cannot be undone.`) && update({ pins: work.pins.filter((it) => it !== pin) });
    return h("div", { className: "line pin" },
      h("div", {}, h("span", { className: "label" }, pin.name), h("p", { className: "help" }, summary(pin.version, game))),
      h("div", { className: "control" },
        button("Use as “before”", () => update({ against: `pin:${pin.name}` }), { disabled: work.against === `pin:${pin.name}` }),
        button("Go back to it", () => become(pin.version), { disabled: pin.version === work.version }),
        button("Delete", remove, { className: "quiet" })));
  };
  const compare = async () => {
    const all = [builtIn(form), ...pins, ...(pins.some((pin) => pin.version === work.version) ? [] : [mine()])];
    await box.ask("ask", { ...requestFor(all), length: { games: work.games }, question: { compare: { explain: false, across: [] } } });
    box.recall();
  };
  return [
    group("Pinned versions", "Pin a version to come back to it, or to set later changes against it.", pinning, pins.map(line),
      pins.length > 0 && h("p", {}, button("Compare them all", compare, { id: "compare-pins" }))),
    pins.length > 0 && box.recall(),
  ];
}
