// A table of cards or characters, which is worked like a spreadsheet.

import { changeTo, legend, parse, text } from "./controls.js";
import { button, capital, fill, h, prose, title } from "./dom.js";
import { download, offerTable } from "./files.js";
import { post } from "./api.js";
import { edit, known, requestFor, rowsOf, valueOf, withoutRow, work } from "./store.js";
import { encode, freeName, slug } from "./version.js";

/** Where the cursor is, and what is searched for, in each table. They outlive a redrawing. */
const places = /** @type {Map<string, {id: string, column: number, search: string, top: number, left: number}>} */ (new Map());

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-15, 0], PageDown: [15, 0], Home: [0, -99], End: [0, 99] };

/**
 * Cells as a spreadsheet copies them: tabs between them, and quotes round any that holds a line break.
 * @param {string} pasted
 */
function cellsOf(pasted) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of pasted.replaceAll("\r", "").replace(/\n?$/, "\n").matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/gy)) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

class Grid {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.place = places.get(table.name) ?? { id: "", column: 0, search: "", top: 0, left: 0 };
    places.set(table.name, this.place);
    /** The rows that the search leaves. */
    this.rows = /** @type {Row[]} */ ([]);
    this.hint = h("p", { className: "hint", "aria-live": "polite" });
    this.count = h("span", { className: "count" });
    this.remove = button("", () => edit(withoutRow(table, this.row())), { id: "remove-row" });
    this.element = h("div", { className: "grid", role: "grid", id: "grid", tabIndex: 0, "aria-label": title(table.name) });
    this.element.onkeydown = (event) => this.press(event);
    this.element.onpaste = (event) => this.paste(event);
    this.element.oncopy = (event) => this.copy(event);
    this.element.onclick = (event) => this.click(event);
    this.element.onscroll = () => Object.assign(this.place, { top: this.element.scrollTop, left: this.element.scrollLeft });
    this.draw();
    const { top, left } = this.place;
    queueMicrotask(() => this.element.scrollTo(left, top));
  }

  /**
   * @param {Row} row
   * @param {number} column
   */
  key(row, column) {
    return `${this.table.name}.${row.id}.${this.table.columns[column].key}`;
  }

  /**
   * @param {Row} row
   * @param {number} column
   */
  value(row, column) {
    return valueOf(this.key(row, column), row.values[column]);
  }

  index() {
    return Math.max(0, this.rows.findIndex((row) => row.id === this.place.id));
  }

  row() {
    return this.rows[this.index()];
  }

  /** The first of the grid's children holds the headings. */
  cursor() {
    return /** @type {HTMLElement | undefined} */ (this.element.children[this.index() + 1]?.children[this.place.column]);
  }

  draw() {
    const { columns } = this.table;
    const [all, search] = [rowsOf(this.table), this.place.search.toLowerCase()];
    this.rows = all.filter((row) => !search || columns.some((_, at) => text(this.value(row, at)).toLowerCase().includes(search)));
    const width = (/** @type {Column} */ column, /** @type {number} */ at) => {
      const longest = all.reduce((most, row) => Math.max(most, text(this.value(row, at)).length), column.key.length);
      return `minmax(${Math.min(longest, 20) * 0.46 + 1.7}rem, ${longest}fr)`;
    };
    this.element.style.setProperty("--columns", columns.map(width).join(" "));
    const heading = (/** @type {Column} */ it) => h("div", { role: "columnheader", title: it.help, "data-kind": it.kind }, title(it.key));
    const line = (/** @type {Row} */ row) => h("div", { role: "row" }, columns.map((_, at) => this.drawCell(h("div", { role: "gridcell" }), row, at)));
    fill(this.element, h("div", { role: "row" }, columns.map(heading)), this.rows.map(line));
    this.count.textContent = `${search ? `${this.rows.length} of ` : ""}${all.length.toLocaleString("en")} ${this.table.name}`;
    this.moveTo(this.index(), this.place.column, false);
  }

  /**
   * @param {HTMLElement} cell
   * @param {Row} row
   * @param {number} column
   */
  drawCell(cell, row, column) {
    const key = this.key(row, column);
    cell.textContent = text(this.value(row, column));
    Object.assign(cell.dataset, { key, kind: this.table.columns[column].kind, source: key in work.version.edits ? "yours" : row.sources[column] });
    return cell;
  }

  /**
   * @param {number} index
   * @param {number} column
   */
  moveTo(index, column, isShown = true) {
    this.element.querySelector("#cursor")?.removeAttribute("id");
    const row = this.rows[Math.max(0, Math.min(index, this.rows.length - 1))];
    this.remove.hidden = !row || withoutRow(this.table, row).length === 0;
    if (!row) return;
    this.remove.textContent = row.isNew ? "Delete this row" : "Take back this row's edits";
    Object.assign(this.place, { id: row.id, column: Math.max(0, Math.min(column, this.table.columns.length - 1)) });
    const cell = /** @type {HTMLElement} */ (this.cursor());
    cell.id = "cursor";
    this.element.setAttribute("aria-activedescendant", cell.id);
    if (isShown) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { key, help, allowed } = this.table.columns[this.place.column];
    fill(this.hint, h("strong", {}, `${title(key)}: `), prose(`${help}. ${capital(allowed)}.`));
  }

  /** @param {MouseEvent} event */
  click({ target }) {
    if (!(target instanceof HTMLElement) || target.role !== "gridcell" || !target.parentElement) return;
    const wasHere = target === this.cursor();
    this.moveTo([...this.element.children].indexOf(target.parentElement) - 1, [...target.parentElement.children].indexOf(target));
    if (wasHere) this.open();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target !== this.element || event.ctrlKey || event.metaKey || event.altKey || this.rows.length === 0) return;
    const move = MOVES[event.key];
    if (move) this.moveTo(this.index() + move[0], this.place.column + move[1]);
    else if (event.key === "Enter" || event.key === "F2") this.open();
    else if (event.key === "Delete" || event.key === "Backspace") this.set("");
    else if (event.key.length === 1) this.open(event.key);
    else return;
    event.preventDefault();
  }

  /**
   * The edit of one cell. A new row keeps its name even when that is empty, since its edits are all there is of it.
   * @param {Row} row
   * @param {number} column
   * @param {string} typed
   * @returns {[string, Value | undefined]}
   */
  change(row, column, typed) {
    const [key, value] = [this.key(row, column), parse(this.table.columns[column], typed)];
    return row.isNew && column === 0 ? [key, value] : changeTo(key, value, row.values[column]);
  }

  /** @param {string} typed */
  set(typed) {
    const [row, { column }] = [this.row(), this.place];
    if (typed !== text(this.value(row, column))) edit([this.change(row, column, typed)], this.key(row, column));
    this.drawCell(/** @type {HTMLElement} */ (this.cursor()), row, column);
    this.moveTo(this.index(), column, false);
  }

  /**
   * Puts a field in the cell at the cursor. Leaving it sets the cell, and Escape gives up.
   * @param {string} [first] What has been typed in place of the value.
   */
  open(first) {
    const [column, before] = [this.table.columns[this.place.column], text(this.value(this.row(), this.place.column))];
    const choices = column.kind === "flag" ? ["yes", "no"] : column.choices;
    const field = h("input", { type: "text", value: first ?? before, spellcheck: false, "aria-label": title(column.key), list: choices && "choices" });
    field.onblur = () => {
      field.onblur = null;
      this.set(field.value.trim());
    };
    field.onkeydown = (event) => {
      const move = { Enter: [1, 0], Tab: [0, event.shiftKey ? -1 : 1], Escape: [0, 0] }[event.key] ?? (first && !choices && MOVES[event.key]);
      if (!move) return;
      event.preventDefault();
      if (event.key === "Escape") field.value = before;
      this.element.focus();
      this.moveTo(this.index() + move[0], this.place.column + move[1]);
    };
    this.cursor()?.append(field, h("datalist", { id: "choices" }, (choices ?? []).map((value) => h("option", { value }))));
    field.focus();
    if (first === undefined) field.select();
  }

  /** @param {ClipboardEvent} event */
  copy(event) {
    if (event.target instanceof HTMLInputElement || this.rows.length === 0) return;
    event.clipboardData?.setData("text/plain", text(this.value(this.row(), this.place.column)));
    event.preventDefault();
  }

  /**
   * @param {string} name
   * @param {Set<string>} taken The ids in use, which the new one joins.
   * @returns {Row}
   */
  newRow(name, taken) {
    const id = freeName(slug(name) || this.table.noun, (it) => taken.has(it));
    taken.add(id);
    return { id, values: this.table.columns.map((it) => it.blank ?? ""), sources: [], isNew: true };
  }

  /**
   * Cells go in from the cursor, and add rows past the end. A block that has headings is read as a spreadsheet.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted === "" || (event.target instanceof HTMLInputElement && !/[\t\n]/.test(pasted))) return;
    event.preventDefault();
    this.element.focus();
    const [lines, { columns }, from] = [cellsOf(pasted), this.table, this.place.column];
    const headings = new Set(columns.flatMap((it) => [it.key, ...it.aliases]));
    if (lines.length > 1 && lines[0].filter((cell) => headings.has(cell.toLowerCase())).length > 1) {
      offerTable(`${freeName("pasted", (it) => `${it}.tsv` in work.version.files)}.tsv`, encode(pasted), [this.table]);
      return;
    }
    if (lines.some((cells) => cells.slice(columns.length - from).some(Boolean))) {
      fill(this.hint, h("strong", { className: "problem" }, "Nothing was pasted, since the cells would run past the last column. Start further left, or copy the headings too."));
      return;
    }
    const [taken, first] = [new Set(rowsOf(this.table).map((row) => row.id)), this.index()];
    edit(lines.flatMap((cells, down) => {
      const row = this.rows[first + down] ?? this.newRow(from === 0 ? cells[0] : "", taken);
      return cells.slice(0, columns.length - from).map((cell, across) => this.change(row, from + across, cell));
    }));
  }

  /** A copy of the row at the cursor, so that it can be played at once. */
  add() {
    const [model, name] = [this.row() ?? this.table.rows[0], `New ${this.table.noun}`];
    const row = this.newRow(name, new Set(rowsOf(this.table).map((it) => it.id)));
    Object.assign(this.place, { id: row.id, column: 0, search: "", top: 1e9, left: 0 });
    edit(this.table.columns.map((_, at) => this.change(row, at, at === 0 ? name : text(this.value(model, at)))));
    document.getElementById("grid")?.focus();
  }
}

/**
 * Puts a table's cursor on a cell, for when it is next drawn.
 * @param {string} key
 */
export function aimAt(key) {
  const [name, id, heading] = key.split(".");
  const column = known.form?.tables.find((it) => it.name === name)?.columns.findIndex((it) => it.key === heading) ?? 0;
  places.set(name, { id, column, search: "", top: 0, left: 0 });
}

/** @param {Table} table */
export function gridPanel(table) {
  const grid = new Grid(table);
  const search = h("input", { type: "search", id: "search", placeholder: "Search", "aria-label": `Search the ${table.name}`, value: grid.place.search });
  search.oninput = () => {
    grid.place.search = search.value;
    grid.draw();
  };
  return [
    h("div", { className: "bar" }, search, grid.count, grid.remove,
      button(`Add a ${table.noun}`, () => grid.add(), { id: "add-row" }),
      button("Download CSV", () => download(`${table.name}.csv`, post(`table/${table.name}`, requestFor())))),
    grid.element,
    grid.hint,
    h("div", { className: "bar" }, legend(), h("span", { className: "help" }, "Type in a cell, or paste from a spreadsheet.")),
  ];
}
