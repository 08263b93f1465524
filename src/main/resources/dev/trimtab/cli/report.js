"use strict";

/** The report's list of series. Only a page of rows and one pair of charts exist at a time. */
(() => {
  const PAGE = 100;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const charts = new Map(Object.entries(data.charts));
  const { headings } = data.series;
  const rows = [
    ...data.series.rows,
    ...data.skipped.map(({ target, reason }) => ({
      entries: [{ text: target }],
      note: reason,
      skipped: true,
    })),
  ];
  const nameOf = (row) => row.entries[0].text;
  let shown = PAGE;
  let selected = rows[0];
  let drawn = [];

  function button(text) {
    return Object.assign(document.createElement("button"), { type: "button", textContent: text });
  }

  function addHeading(line, text, column) {
    const cell = line.appendChild(document.createElement("th"));
    cell.append(button(text));
    cell.addEventListener("click", () => {
      const ascending = cell.ariaSort ? cell.ariaSort === "descending" : column === 0;
      for (const other of line.cells) other.ariaSort = null;
      cell.ariaSort = ascending ? "ascending" : "descending";
      const number = (row) => row.entries[column]?.number ?? -1;
      const compare = (a, b) =>
        column === 0 ? nameOf(a).localeCompare(nameOf(b)) : number(a) - number(b);
      rows.sort((a, b) => (ascending ? compare(a, b) : compare(b, a)));
      list();
    });
  }

  function addRow(body, row) {
    const line = body.insertRow();
    line.ariaCurrent = row === selected;
    line.insertCell().append(button(nameOf(row)));
    for (const entry of row.entries.slice(1)) line.insertCell().textContent = entry.text;
    if (row.skipped) {
      const reason = { colSpan: headings.length - 1, textContent: `Skipped. ${row.note}` };
      Object.assign(line.insertCell(), reason);
    }
    line.addEventListener("click", () => {
      for (const other of body.rows) other.ariaCurrent = other === line;
      selected = row;
      detail();
    });
  }

  function list() {
    const wanted = byId("filter").value.trim().toLowerCase();
    const matches = rows.filter((row) => nameOf(row).toLowerCase().includes(wanted));
    const body = byId("series").tBodies[0];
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
    drawn = Object.entries(charts.get(nameOf(selected)) ?? {}).map(([resource, chart]) =>
      TrimtabCharts.draw(byId(resource), TrimtabCharts[resource], chart),
    );
  }

  const headingLine = byId("series").tHead.insertRow();
  headings.forEach((text, column) => addHeading(headingLine, text, column));
  byId("filter").addEventListener("input", () => {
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
