// The tab Statistics, over the projects that the caller may read.

import { drawChart } from '../charts.js';
import { card, element } from '../dom.js';
import { amount, count, number } from '../format.js';
import { Table } from '../table.js';
import { PROJECTS, RESOURCES, STATES } from './model.js';
import { bar, note, stateBadge } from './parts.js';
import { addressOf, readFor } from './view.js';

/**
 * @typedef {import('./model.js').Share} Share
 * @typedef {{key: string, projects: number, decided: number, medianDaysToDecision: number | null, granted: Share, used: Share}} Row
 * @typedef {{total: Row, byState: Row[], byField: Row[], byMonth: Row[]}} Statistics
 */

const MONTH = new Intl.DateTimeFormat('en', { month: 'short', year: 'numeric', timeZone: 'UTC' });
const FEWEST_MONTHS = 6;
const MOST_MONTH_LABELS = 6;

/** @type {import('./page.js').Tab} */
export const statistics = {
  label: 'Statistics',
  conditions: ['field', 'from', 'to'],
  async draw(view) {
    /** @type {Statistics} */
    const { total, byState, byField, byMonth } = await readFor(`${PROJECTS}/statistics`, view, this.conditions);
    if (!total.projects) return [note('There is no project to count. Only those that you may read in full are counted.')];
    /**
     * @param {import('./view.js').View} condition
     * @param {Node | string} text
     */
    const link = (condition, text) => element('a', { href: addressOf({ ...view, tab: '', ...condition }) }, text);
    const stages = Object.keys(STATES);
    return [
      totals(total),
      panel('State', byState, ({ key }) => link({ state: key }, stateBadge(key)), ({ key }) => stages.indexOf(key)),
      panel('Field', byField, ({ key }) => (key ? link({ field: key }, key) : 'None yet'), ({ key }) => key),
      panel('Month', byMonth.toReversed(), ({ key }) => MONTH.format(new Date(key)), ({ key }) => Date.parse(key), monthCharts(byMonth)),
      note('Only the projects that you may read in full are counted. Cores and memory count at each project’s peak.'),
    ];
  },
};

/** @param {number | null} days */
function duration(days) {
  if (days == null) return '–';
  if (days >= 1) return count(Math.round(days), 'day');
  return days * 24 < 1 ? 'under an hour' : count(Math.round(days * 24), 'hour');
}

/** @param {Row} total */
function totals({ projects, decided, medianDaysToDecision, granted, used }) {
  return element(
    'div',
    { className: 'trimtab-cards' },
    card('Projects', number(projects), `${number(decided)} decided`),
    card('Time to decision', duration(medianDaysToDecision), 'The median, from the first submission'),
    ...RESOURCES.map(({ name, label }) =>
      card(label, `${number(used[name])} used of ${number(granted[name])}`, granted[name] ? `${amount(used[name] / granted[name], 'share')} of what was granted` : 'Nothing was granted', bar(used[name] / granted[name])),
    ),
  );
}

/**
 * @param {string} heading what the rows are grouped by
 * @param {Row[]} rows
 * @param {(row: Row) => Node | string} cell
 * @param {(row: Row) => string | number} sortBy
 * @param {Node} [charts]
 */
function panel(heading, rows, cell, sortBy, charts) {
  const label = `By ${heading.toLowerCase()}`;
  const most = Math.max(...rows.map(({ projects }) => projects));
  /** @type {import('../table.js').Column<Row>[]} */
  const columns = [
    { heading, cell, sortBy },
    { heading: 'Projects', className: 'trimtab-count', sortBy: (row) => row.projects, cell: (row) => element('div', {}, number(row.projects), bar(row.projects / most)) },
    { heading: 'Decided', className: 'trimtab-number', sortBy: (row) => row.decided, cell: (row) => number(row.decided) },
    { heading: 'Time to decision', className: 'trimtab-number', sortBy: (row) => row.medianDaysToDecision ?? -1, cell: (row) => duration(row.medianDaysToDecision) },
    ...RESOURCES.map(({ name, label: resource }) => ({
      heading: resource,
      className: 'trimtab-number',
      sortBy: (/** @type {Row} */ row) => row.granted[name],
      cell: (/** @type {Row} */ { used, granted }) => (granted[name] ? `${number(used[name])} used of ${number(granted[name])}` : '–'),
    })),
  ];
  return element('section', { className: 'trimtab-panel trimtab-counts', ariaLabel: label }, element('h2', {}, label), charts, new Table({ label, rows, columns, pageSize: 12 }).element);
}

/**
 * The first days of the rows' months and of those between them, in epoch seconds. A lone month gets
 * empty ones before it, or its bars would fill the chart.
 * @param {Row[]} rows
 */
function months(rows) {
  const serials = rows.map(({ key }) => new Date(key)).map((day) => 12 * day.getUTCFullYear() + day.getUTCMonth());
  const last = Math.max(...serials);
  const first = Math.min(...serials, last + 1 - FEWEST_MONTHS);
  return Array.from({ length: last + 1 - first }, (_, index) => Date.UTC(2000, first + index - 12 * 2000) / 1000);
}

/**
 * Names the axis and the legend in months, and counts in whole numbers.
 * @param {number[]} times
 * @returns {import('uplot').Plugin}
 */
function inMonths(times) {
  const stride = Math.ceil(times.length / MOST_MONTH_LABELS);
  /** @param {number | null} time */
  const name = (time) => (time == null ? '–' : MONTH.format(1000 * time));
  return {
    hooks: {},
    opts(_, { axes = [], series }) {
      Object.assign(axes[0], { splits: () => times.filter((__, index) => index % stride === 0), values: (/** @type {unknown} */ __, /** @type {number[]} */ ticks) => ticks.map(name) });
      axes[1].filter = (__, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? tick : null));
      axes[1].values = (__, ticks) => ticks.map((tick) => (tick == null ? '' : amount(tick, '')));
      Object.assign(series[0], { label: 'Month', value: (/** @type {unknown} */ __, /** @type {number | null} */ time) => name(time) });
    },
  };
}

/** @param {Row[]} rows */
function monthCharts(rows) {
  const times = months(rows);
  const byTime = new Map(rows.map((row) => [Date.parse(row.key) / 1000, row]));
  /**
   * @param {string} label
   * @param {(row: Row) => number} value
   * @returns {import('../charts.js').Series}
   */
  const bars = (label, value) => ({ label, shape: 'bars', times, values: times.map((time) => byTime.get(time)).map((row) => (row ? value(row) : 0)) });
  const charts = [
    { title: 'Projects', unit: '', series: [bars('All', (row) => row.projects), bars('Decided', (row) => row.decided)] },
    { title: 'Core-hours', unit: '', series: [bars('Granted', (row) => row.granted.coreHours), bars('Used', (row) => row.used.coreHours)] },
  ];
  return element('div', { className: 'trimtab-picture' }, ...charts.map((chart) => drawChart(chart, 150, [inMonths(times)])));
}
