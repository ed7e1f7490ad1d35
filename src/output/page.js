// Sorts a table by the column whose header is pressed. Without scripts, headers stay plain text.
const collator = new Intl.Collator(undefined, { numeric: true });

function sort(table, header) {
  const column = header.cellIndex;
  const figures = header.classList.contains("figure");
  const before = header.getAttribute("aria-sort");
  // Figures start with the largest, and words with A.
  const descending = before ? before === "ascending" : figures;
  const sign = descending ? -1 : 1;
  const number = (row) => Number(row.cells[column]?.dataset.number);
  const text = (row) => row.cells[column]?.textContent ?? "";
  const order = (a, b) =>
    // A row with no figure goes last either way.
    isNaN(number(a)) - isNaN(number(b)) ||
    sign * (isNaN(number(a)) ? collator.compare(text(a), text(b)) : number(a) - number(b));
  const body = table.tBodies[0];
  for (const row of [...body.rows].sort(order)) body.append(row);
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

for (const table of document.querySelectorAll("table")) {
  if (table.tBodies[0].rows.length < 2) continue;
  for (const header of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.type = "button";
    button.title = "Sort by this column";
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => sort(table, header));
  }
}
