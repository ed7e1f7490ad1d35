// Starts the page, and keeps the controls and the live figures in step with the designer's work.

import { post, problemsOf, send } from "./api.js";
import { askPanel } from "./ask.js";
import { elementOf, showProblems } from "./controls.js";
import { button, byId, fill, group, h, radios, title } from "./dom.js";
import { downloadRules, openFiles } from "./files.js";
import { gamePanel, opened, setupKeys } from "./game.js";
import { aimAt, gridPanel } from "./grid.js";
import { keysPanel } from "./keys.js";
import { AnswerBox, liveRequest, onGoTo, problemLine, showChanges } from "./results.js";
import { rulesPanel, showMeanings } from "./rules.js";
import { become, known, mine, onNews, redo, requestFor, restore, undo, update, work } from "./store.js";
import { fresh, mark, namesFiles } from "./version.js";
import { versionsPanel } from "./versions.js";

/** A run waits this long for the next key to be pressed. */
const TYPING_MS = 120;

/** @type {{games: {id: string, title: string}[], opened: {base: string, files: Files} | null}} */
const start = await (await send("start")).json();
const live = new AnswerBox("live");
/** The mark of the request that `known.form` answers. */
let formOf = "";

/**
 * @param {Form} form
 * @returns {{id: string, label: string, draw: () => import("./dom.js").Child[]}[]}
 */
const tabsOf = (form) => [
  { id: "game", label: "Game", draw: () => gamePanel(form) },
  { id: "keys", label: "Numbers", draw: () => keysPanel(form) },
  ...form.tables.map((table) => ({
    id: table.name,
    label: table.holdsRules ? "Own rules" : title(table.name),
    draw: () => (table.holdsRules ? rulesPanel(form, table) : gridPanel(table)),
  })),
  { id: "ask", label: "Ask more", draw: () => askPanel(form) },
  { id: "versions", label: "Versions", draw: () => versionsPanel(form) },
];

/** @param {string} game */
function chooseGame(game) {
  if (known.form) work.shelved[known.form.game] = work.version;
  become(work.shelved[game] ?? fresh(game));
}

/** @param {KeyboardEvent} event */
function moveAmongTabs({ key, target }) {
  const tab = /** @type {HTMLElement} */ (target);
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}

/** What changes even while a field is being typed in. */
function drawFrame() {
  const games = start.games.map(({ id, title }) => ({ value: id, label: title }));
  fill(byId("games"), radios("game", games, known.form?.game ?? "", chooseGame));
  byId("undo").toggleAttribute("disabled", work.undo.length === 0);
  byId("redo").toggleAttribute("disabled", work.redo.length === 0);
  showChanges();
}

/** Draws everything afresh, and puts the focus back. */
function draw() {
  const [{ form }, panel, focused] = [known, byId("panel"), document.activeElement?.id];
  const tabs = form ? tabsOf(form) : [];
  const chosen = tabs.find((tab) => tab.id === work.tab) ?? tabs[0];
  const top = panel.dataset.tab === chosen?.id ? panel.scrollTop : 0;
  drawFrame();
  fill(byId("tabs"), tabs.map(({ id, label }) => {
    const isChosen = id === chosen.id;
    return button(label, () => update({ tab: id }, "view"), { id: `tab-${id}`, role: "tab", "aria-selected": isChosen, tabIndex: isChosen ? 0 : -1 });
  }));
  if (chosen) {
    fill(panel, chosen.draw());
    panel.setAttribute("aria-labelledby", `tab-${chosen.id}`);
  } else if (known.problems.length > 0) {
    fill(panel, group("These rules cannot be read", "Mend the file and open it again, or press Undo.",
      h("ul", { className: "problems" }, known.problems.map(problemLine))), opened(start.games[0].id));
  }
  document.title = form ? `${form.title} · towerlab` : "towerlab";
  panel.dataset.tab = chosen?.id;
  panel.scrollTop = top;
  showProblems();
  showMeanings();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * The controls show the values from before the edits, so they are asked for again only when those can have changed.
 * @param {AbortSignal} signal
 */
async function fetchForm(signal) {
  const { setup, edits } = work.version;
  const version = {
    ...work.version,
    setup: Object.fromEntries(Object.entries(setup).filter(([key]) => key === "strategy")),
    edits: Object.fromEntries(Object.entries(edits).filter(([key]) => namesFiles(key))),
  };
  if (mark(version) === formOf) return;
  try {
    known.form = await (await post("form", requestFor([{ ...mine(), version }]), signal)).json();
    formOf = mark(version);
  } catch (error) {
    if (!signal.aborted) Object.assign(known, { form: null, problems: problemsOf(error) });
    formOf = "";
    throw error;
  } finally {
    if (!signal.aborted) draw();
  }
}

/** Checks the present version, and plays it. */
async function refresh(delay = 0) {
  const signal = live.expire();
  await new Promise((resolve) => setTimeout(resolve, delay));
  try {
    signal.throwIfAborted();
    await fetchForm(signal);
    const { meanings } = await (await post("check", requestFor(), signal)).json();
    Object.assign(known, { meanings: new Map(meanings), problems: [] });
    if (known.form) live.ask("live", liveRequest(known.form), signal);
  } catch (error) {
    if (signal.aborted) return;
    Object.assign(known, { meanings: new Map(), problems: problemsOf(error) });
    live.fail(known.problems);
  }
  showProblems();
  showMeanings();
}

onNews((news) => {
  if (news === "typed") drawFrame();
  else draw();
  if (news !== "view") refresh(news === "typed" ? TYPING_MS : 0);
});

onGoTo((key) => {
  if (!known.form) return;
  const name = key.startsWith("counters.") ? "rules" : key.split(".")[0].replace(/^add_|_file$/g, "");
  const table = known.form.tables.find((it) => it.name === name);
  if (table) aimAt(key);
  update({ tab: table?.name ?? (key === "strategy" || setupKeys(known.form).includes(key) ? "game" : "keys") }, "view");
  const element = elementOf(key);
  element?.closest("details")?.setAttribute("open", "");
  setTimeout(() => element?.scrollIntoView({ block: "center" }));
  /** @type {HTMLElement | null | undefined} */ (element?.querySelector("input, select") ?? element?.closest("#grid"))?.focus();
});

const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
chooser.onchange = () => openFiles([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
byId("open").onclick = () => chooser.click();
byId("download").onclick = downloadRules;
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("tabs").onkeydown = moveAmongTabs;
byId("live").append(live.element);

document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  openFiles([...event.dataTransfer.files]);
};
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  // A field that is not a key's own keeps the browser's undo.
  const isElsewhere = event.target instanceof HTMLInputElement && event.target.closest("form, #grid, .bar") !== null;
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isElsewhere) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
};
// Another tab may have gone on with the work.
window.onfocus = async () => (await restore()) && update({});

await restore();
if (start.opened && mark(start.opened) !== work.startedWith) {
  const [{ base, files }, before] = [start.opened, work.version];
  // Edits that were made to an earlier copy of the same rules stay.
  const version = base === before.base ? { ...before, files: { ...before.files, ...files } } : fresh(base, files);
  update({ version, undo: before.base === "" ? [] : [...work.undo, before], redo: [], startedWith: mark(start.opened) });
} else {
  update(work.version.base === "" ? { version: fresh(start.games[0].id) } : {});
}
