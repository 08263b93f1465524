"use strict";

/* global TrimtabCharts */

/**
 * @typedef {{entries: {text: string, number?: number}[], note: string, skipped?: boolean}} Row
 * @typedef {{series: {headings: string[], rows: Row[]}, skipped: {target: string, reason: string}[],
 *   charts: Record<string, SeriesCharts>}} ReportData
 */

/** The report's list of series. Only a page of rows and one series' charts exist at a time. */
(() => {
  const PAGE = 100;
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const table = /** @type {HTMLTableElement} */ (byId("series"));
  const filter = /** @type {HTMLInputElement} */ (byId("filter"));
  /** @type {ReportData} */
  const data = JSON.parse(byId("data").textContent);
  const charts = new Map(Object.entries(data.charts));
  const { headings } = data.series;
  /** @type {Row[]} */
  const rows = [
    ...data.series.rows,
    ...data.skipped.map(({ target, reason }) => ({
      entries: [{ text: target }],
      note: reason,
      skipped: true,
    })),
  ];
  /** @param {Row} row */
  const nameOf = (row) => row.entries[0].text;
  let shown = PAGE;
  let selected = rows[0];
  /** @type {import("uplot")[]} */
  let drawn = [];

  /** @param {string} text */
  function button(text) {
    return Object.assign(document.createElement("button"), { type: "button", textContent: text });
  }

  /**
   * @param {HTMLTableRowElement} line
   * @param {string} text
   * @param {number} column
   */
  function addHeading(line, text, column) {
    const cell = line.appendChild(document.createElement("th"));
    cell.append(button(text));
    cell.addEventListener("click", () => {
      const ascending = cell.ariaSort ? cell.ariaSort === "descending" : column === 0;
      for (const other of line.cells) other.ariaSort = null;
      cell.ariaSort = ascending ? "ascending" : "descending";
      /** @param {Row} row */
      const number = (row) => row.entries[column]?.number ?? -1;
      /** @type {(a: Row, b: Row) => number} */
      const compare = (a, b) =>
        column === 0 ? nameOf(a).localeCompare(nameOf(b)) : number(a) - number(b);
      rows.sort((a, b) => (ascending ? compare(a, b) : compare(b, a)));
      list();
    });
  }

  /**
   * @param {HTMLTableSectionElement} body
   * @param {Row} row
   */
  function addRow(body, row) {
    const line = body.insertRow();
    line.ariaCurrent = String(row === selected);
    line.insertCell().append(button(nameOf(row)));
    for (const entry of row.entries.slice(1)) line.insertCell().textContent = entry.text;
    if (row.skipped) {
      const reason = { colSpan: headings.length - 1, textContent: `Skipped. ${row.note}` };
      Object.assign(line.insertCell(), reason);
    }
    line.addEventListener("click", () => {
      for (const other of body.rows) other.ariaCurrent = String(other === line);
      selected = row;
      detail();
    });
  }

  function list() {
    const wanted = filter.value.trim().toLowerCase();
    const matches = rows.filter((row) => nameOf(row).toLowerCase().includes(wanted));
    const body = table.tBodies[0];
    body.replaceChildren();
    for (const row of matches.slice(0, shown)) addRow(body, row);
    byId("count").textContent = `${body.rows.length} of ${matches.length} series`;
    byId("more").hidden = matches.length <= shown;
  }

  function detail() {
    byId("detail").hidden = false;
    byId("name").textContent = nameOf(selected);
    byId("note").textContent = selected.note;
    for (const chart of drawn) chart.destroy();
    const own = charts.get(nameOf(selected));
    drawn = own ? TrimtabCharts.drawAll(byId("charts"), own) : [];
  }

  const headingLine = table.createTHead().insertRow();
  headings.forEach((text, column) => addHeading(headingLine, text, column));
  filter.addEventListener("input", () => {
    shown = PAGE;
    list();
  });
  byId("more").addEventListener("click", () => {
    shown += PAGE;
    list();
  });
  addEventListener("resize", detail);
  list();
  detail();
})();
