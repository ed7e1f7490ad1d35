// Showing answers: a box that follows one run, and the list of changes above the live one.

import { post, problemsOf, run, send } from "./api.js";
import { describe, text } from "./controls.js";
import { button, byId, fill, h, prose, select } from "./dom.js";
import { download } from "./files.js";
import { become, edit, known, mine, pinsOfThisGame, requestFor, save, update, work } from "./store.js";
import { fresh, mark, slug } from "./version.js";

const MAX_CHANGES_LISTED = 6;
export const SIZES = [1000, 10_000, 100_000, 1_000_000].map((games) => ({ value: `${games}`, label: `${games.toLocaleString("en")} games` }));

/** @type {(key: string) => void} */
let goTo = () => {};

/** @param {(key: string) => void} show Shows the control of a key. */
export function onGoTo(show) {
  goTo = show;
}

/**
 * A problem, with where it is. One in the page's own file is known by its key.
 * @param {Problem} problem
 */
export function problemLine(problem) {
  const { source = "", line, sheet, row, column, key } = problem.place ?? {};
  const isInFile = Boolean(row) || source in work.version.files || source.startsWith("--");
  const where = [source, line && `line ${line}`, sheet && `sheet "${sheet}"`, row && `row ${row}`, column && `column ${column}`];
  return h("li", {},
    isInFile && h("strong", {}, `${where.filter(Boolean).join(", ")}: `),
    describe(problem),
    !isInFile && key ? button("Show me", () => goTo(key), { className: "quiet" }) : null);
}

export class AnswerBox {
  /**
   * @param {string} name
   * @param {(frame: Frame) => HTMLElement | null} actions What can be done with a finished answer.
   */
  constructor(name, actions = () => null) {
    this.name = name;
    this.actions = actions;
    this.running = new AbortController();
    this.status = h("span", { role: "status" });
    this.bar = h("progress", { "aria-label": "Progress" });
    this.cancel = button("Stop", () => this.stop(), { className: "quiet" });
    this.problems = h("ul", { className: "problems" });
    this.notes = h("ul", { className: "notes" });
    this.body = h("div", { className: "shown" });
    this.footer = h("div", { className: "keep" });
    this.element = h("div", { className: "box", "data-state": "empty" },
      h("div", { className: "status" }, this.status, this.cancel, this.bar), this.problems, this.notes, this.body, this.footer);
  }

  /**
   * @param {"waiting" | "rough" | "done" | "stale"} state Figures that are `waiting` or `stale` are faded.
   * @param {string} words
   */
  say(state, words) {
    this.element.dataset.state = state;
    this.status.textContent = words;
  }

  /** Cancels any run. The figures that are shown are now out of date. */
  expire(words = "Playing…") {
    this.running.abort();
    this.running = new AbortController();
    this.bar.removeAttribute("value");
    this.say("waiting", words);
    return this.running.signal;
  }

  stop() {
    this.running.abort();
    this.say("stale", "Stopped.");
  }

  /** @param {Problem[]} problems */
  fail(problems) {
    fill(this.problems, problems.map(problemLine));
    fill(this.notes);
    this.say("stale", this.body.hasChildNodes() ? "The figures below are out of date." : "Nothing could be played.");
  }

  /**
   * @param {string} route
   * @param {Asking} request
   */
  async ask(route, request, signal = this.expire()) {
    const [of, said] = [mark(work.version), new Set()];
    fill(this.problems);
    fill(this.notes);
    try {
      for await (const { notes, progress, stage, rough, done } of run(route, request, signal, this.name)) {
        for (const note of notes.filter((it) => !said.has(it) && said.add(it))) this.notes.append(h("li", {}, prose(note)));
        if (progress) this.bar.value = progress;
        if (stage && route === "ask") this.say("waiting", `${stage}…`);
        if (rough) this.show(rough, request);
        if (done) {
          this.show(done, request);
          if (route === "ask") work.answers[this.name] = { frame: done, request, of };
          if (route === "ask") save();
        }
      }
    } catch (error) {
      if (!signal.aborted) this.fail(problemsOf(error));
    }
  }

  /** Shows the answer that was kept, if there is one, and says if the rules have changed since. */
  recall() {
    const kept = work.answers[this.name];
    if (!kept || this.element.dataset.state === "waiting" || this.problems.hasChildNodes()) return this.element;
    this.show(kept.frame, kept.request);
    if (kept.of !== mark(work.version)) this.say("stale", "Out of date: you have changed the rules since you asked this.");
    return this.element;
  }

  /**
   * @param {Frame} frame
   * @param {Asking} request
   */
  show(frame, request) {
    // The server has escaped every text in it.
    this.body.innerHTML = frame.html;
    const games = frame.games?.toLocaleString("en");
    if (!frame.id) {
      fill(this.footer);
      return this.say("rough", `Rough figures, from ${games} games so far…`);
    }
    this.say("done", this.name === "live" ? `Up to date, from ${games} games.` : frame.title);
    const link = (/** @type {string} */ label, /** @type {string} */ route, /** @type {string} */ name) =>
      button(label, () => download(name, send(`answers/${frame.id}/${route}`)), { "aria-label": `Download ${name}` });
    this.body.querySelectorAll("figure").forEach((figure, at) => {
      const file = (/** @type {string} */ kind) => link(kind.toUpperCase(), `${at}.${kind}`, `${slug(frame.charts[at])}.${kind}`);
      figure.append(h("figcaption", {}, file("png"), file("svg")));
    });
    this.body.querySelector(".answer")?.after(this.actions(frame) ?? "");
    const hasFiles = Object.keys(request.uploads).length > 0;
    fill(this.footer,
      h("div", { className: "bar" },
        link("Download as one page", "page.html", `${slug(frame.title)}.html`),
        frame.games !== null && [link("Every row as CSV", "results.csv", "results.csv"), link("The run as JSON", "results.json", "results.json")]),
      h("p", { className: "help" }, "This command gives the same figures",
        hasFiles ? [", beside ", button("its files", () => download("towerlab-files.zip", post("zip", request)), { className: "link" }), ":"] : ":"),
      h("pre", { className: "command", tabIndex: 0 }, frame.command));
  }
}

/**
 * The built-in game, with the same players as the designer's version, so that only the rules differ.
 * @param {Form} form
 * @returns {Named}
 */
export function builtIn({ game, strategy, strategies }) {
  const { base, files, setup } = work.version;
  const isShipped = (/** @type {Value} */ name) => strategies.some((it) => it.name === name);
  const version = { ...fresh(game, "strategy" in setup && !isShipped(setup.strategy) ? files : {}), setup };
  if (base !== game && isShipped(strategy)) version.setup = { strategy, ...setup };
  return { name: "the built-in game", version };
}

/**
 * What "before" can be. The first is the usual one.
 * @param {Form} form
 * @returns {(Named & {value: string, label: string})[]}
 */
function baselines(form) {
  const { base, files, setup } = work.version;
  const all = [{ value: "game", label: "the built-in game", ...builtIn(form) }];
  if (base !== form.game) all.push({ value: "opened", label: base, name: "the file as opened", version: { ...fresh(base, files), setup } });
  return [...all, ...pinsOfThisGame().map((pin) => ({ ...pin, value: `pin:${pin.name}`, label: pin.name }))];
}

/** @param {Form} form */
const baseline = (form) => baselines(form).find((it) => it.value === work.against) ?? baselines(form)[0];

/**
 * The present version against its baseline, or alone while they are the same.
 * @param {Form} form
 * @returns {Asking}
 */
export function liveRequest(form) {
  const [before, length] = [baseline(form), { games: work.games }];
  const essence = (/** @type {Version} */ { base, setup, edits, files }) => mark([base, setup, edits, base === form.game && Object.keys(edits).length === 0 ? {} : files]);
  if (essence(before.version) === essence(work.version)) return { ...requestFor(), length, question: "simulate" };
  return { ...requestFor([before, mine()]), length, question: { compare: { explain: false, across: [] } } };
}

/** The list of the designer's changes, and what they are set against. */
export function showChanges() {
  const { form } = known;
  const edits = Object.entries(work.version.edits);
  /** A row with several edits is listed once. @type {Map<string, [string, Value][]>} */
  const things = new Map();
  for (const [key, value] of edits) {
    const parts = key.split(".");
    const thing = form?.tables.some((table) => table.name === parts[0]) ? parts.slice(0, 2).join(".") : key;
    things.set(thing, [...(things.get(thing) ?? []), [key, value]]);
  }
  const chip = (/** @type {[string, [string, Value][]]} */ [thing, all]) => {
    const words = all.length > 1 ? thing : `${all[0][0]} = ${text(all[0][1])}`;
    return h("li", {},
      button(words, () => goTo(all[0][0]), { title: words }),
      button("×", () => edit(all.map(([key]) => [key, undefined])), { "aria-label": `Take back ${words}` }));
  };
  const hidden = things.size - MAX_CHANGES_LISTED;
  fill(byId("changes"),
    known.isUnsaved && h("p", { className: "problem" }, "This browser will not keep your work. Download your rules before you close the page."),
    form && h("div", { className: "bar" },
      h("label", {}, "My version against ", select(baselines(form), baseline(form).value, (against) => update({ against }), { id: "against" })),
      select(SIZES, `${work.games}`, (games) => update({ games: Number(games) }), { id: "size", "aria-label": "Games to play" })),
    h("ul", { className: "chips", "aria-label": "Your changes" },
      [...things].slice(-MAX_CHANGES_LISTED).map(chip),
      hidden > 0 && h("li", { className: "plain" }, `and ${hidden.toLocaleString("en")} more`),
      things.size > 1 && h("li", { className: "plain" }, button("Take all back", () => become({ ...work.version, edits: {} }), { className: "link" })),
      things.size === 0 && h("li", { className: "plain" }, "No edits yet.")));
}
