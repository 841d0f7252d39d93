"use strict";

/**
 * Sorts by one column. Unknown values and totals stay at the bottom.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} header
 */
function sortBy(table, header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.rows[0].cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";

  const body = table.tBodies[0];
  const firstTotal = body.querySelector(".total");
  const rows = [...body.rows].filter((row) => !row.classList.contains("total"));
  rows.sort((first, second) => {
    const [a, b] = [first.cells[header.cellIndex], second.cells[header.cellIndex]];
    if (!header.classList.contains("n")) {
      return sign * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
    }
    if (!a.dataset.order || !b.dataset.order) {
      return Number(!a.dataset.order) - Number(!b.dataset.order);
    }
    return sign * (Number(a.dataset.order) - Number(b.dataset.order));
  });
  for (const row of rows) body.insertBefore(row, firstTotal);
}

for (const overview of document.querySelectorAll(".sortable table")) {
  const table = /** @type {HTMLTableElement} */ (overview);
  for (const header of table.rows[0].cells) {
    const column = header.cellIndex;
    if (column > 0 && !table.querySelector(`td:nth-child(${column + 1})[data-order]`)) continue;
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(table, header));
    header.append(button);
  }
}
