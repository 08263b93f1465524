// The report's list of series. Only a page of rows and one series' charts exist at a time.

import { drawChart } from '../../../../../../forms/charts.js';
import { button, fill } from '../../../../../../forms/dom.js';
import { Table } from '../../../../../../forms/table.js';
import { byId, numberColumn } from './report-grid.js';

/**
 * @typedef {import('./report-grid.js').Row} Row
 * @typedef {{series: {headings: string[], rows: Row[]}, skipped: {target: string, reason: string}[],
 *   charts: Record<string, import('../../../../../../forms/charts.js').Chart[]>}} ReportData
 */

/** @param {Row} row */
const nameOf = (row) => row.entries[0].text;

/** @type {ReportData} */
const data = JSON.parse(byId('data').textContent);
const charts = new Map(Object.entries(data.charts));
/** @type {Row[]} */
const rows = [
  ...data.series.rows,
  ...data.skipped.map(({ target, reason }) => ({ entries: [{ text: target }, { text: 'skipped' }], note: reason })),
];
let selected = rows[0];

/** @param {Row} row */
function show(row) {
  const own = charts.get(nameOf(row)) ?? [];
  selected = row;
  byId('detail').hidden = false;
  byId('help').hidden = !own.length;
  byId('utc').hidden = own.every((chart) => chart.across);
  fill(byId('name'), nameOf(row));
  fill(byId('note'), row.note);
  fill(byId('charts'), ...own.map((chart) => drawChart(chart, 440 / own.length)));
}

/**
 * @param {string} heading
 * @param {number} index
 * @returns {import('../../../../../../forms/table.js').Column<Row>}
 */
function column(heading, index) {
  if (index === 0) return { heading, sortBy: nameOf, cell: (row) => button(nameOf(row), () => {}, 'trimtab-link') };
  return numberColumn(heading, index);
}

const table = new Table({
  label: 'Series',
  columns: data.series.headings.map(column),
  rows,
  search: (row) => [...row.entries.slice(0, 2).map((entry) => entry.text), row.note].join(' '),
  pageSize: 100,
  decorate(row, line) {
    line.ariaCurrent = String(row === selected);
    line.onclick = () => {
      for (const other of byId('list').querySelectorAll('tbody tr')) other.ariaCurrent = String(other === line);
      show(row);
    };
  },
});
fill(byId('list'), table.element);
if (selected) show(selected);
