// A report on a cluster as a whole: its charts, and tables under them.

import { drawChart } from '../../../../../../forms/charts.js';
import { element, fill } from '../../../../../../forms/dom.js';
import { together } from '../../../../../../forms/lanes.js';
import { Table } from '../../../../../../forms/table.js';
import { byId, numberColumn } from './report-grid.js';

/**
 * @typedef {import('./report-grid.js').Row} Row
 * @typedef {{label: string, note: string, grid: {headings: string[], rows: Row[]}}} Section
 */

/** @type {{charts: import('../../../../../../forms/charts.js').Chart[], lanes: boolean, sections: Section[]}} */
const data = JSON.parse(byId('data').textContent);

/** @param {Section} section */
function drawSection({ label, note, grid: { headings, rows } }) {
  const columns = headings.map((heading, index) => {
    /** @param {Row} row */
    const text = (row) => row.entries[index].text;
    const holdsNumbers = rows.some((row) => row.entries[index].number != null);
    return holdsNumbers && index > 0 ? numberColumn(heading, index) : { heading, cell: text, sortBy: text };
  });
  /** @param {Row} row */
  const search = (row) => row.entries.map((entry) => entry.text).join(' ');
  const table = new Table({ label, columns, rows, search, pageSize: 15 });
  return element('section', {}, element('h2', {}, label), note && element('p', {}, note), table.element);
}

const lane = together();
const charts = data.charts.map((chart, index) => (data.lanes ? drawChart(chart, index ? 130 : 240, [lane]) : drawChart(chart, 260)));
const main = /** @type {HTMLElement} */ (document.querySelector('main'));
main.className = 'overview';
fill(
  main,
  element('div', { className: data.lanes ? 'lanes' : 'charts' }, ...charts),
  ...data.sections.map(drawSection),
);
