// What each host draws, is about to draw and may draw, before a plan and after it.

import { badge, element, fill } from './dom.js';
import { amount, count, number } from './format.js';
import { bar } from './hosts.js';
import { Table } from './table.js';

/**
 * @typedef {{watts: number, forecast: number | null, trusted: boolean, expected: number, limit: number}} Draw
 * @typedef {{name: string, mark: string | null, draw: Draw | null, whyUnknown: string | null}} Host
 * @typedef {{hosts: Host[], shifts: {action: number, host: string, watts: number}[]}} Watts
 * @typedef {Host & {added: number | null}} Row with no `added` if no action that counts touches it
 */

const PAGE = 10;
const CHART_HEIGHT = 170;

const READING = '“Watts” is the newest reading, with what new VMs have yet to draw.';

export const TRUST = 'A forecast is trusted if the two before it were close to their readings. Otherwise the reading counts.';

export class WattList {
  /** How many hosts stay over their limit. */
  reminder = '';
  /** The watts by which they do. */
  excess = 0;
  #watts;
  #table;
  #summary = element('p');
  #chart = element('div');

  /** @param {Watts} watts */
  constructor(watts) {
    this.#watts = watts;
    this.#table = new Table({
      label: 'Watts of hosts',
      rows: /** @type {Row[]} */ ([]),
      pageSize: PAGE,
      search: watts.hosts.length > PAGE ? (host) => `${host.name} ${host.mark ?? ''} ${host.draw ? '' : 'unknown'}` : undefined,
      columns: [
        { heading: 'Host', sortBy: (host) => host.name, cell: ({ name, mark }) => [name, ' ', mark && badge('warning', mark)] },
        ...drawColumns(),
        { heading: 'After', className: 'trimtab-gauge', sortBy: (host) => share(host, after(host)), cell: afterCell },
      ],
    });
    const note = element('p', { className: 'trimtab-muted' }, `${READING} ${TRUST} “After” is modelled, and counts this plan alone.`);
    const heading = element('h3', {}, 'Power when the plan was made');
    this.element = element('div', { className: 'trimtab-watts' }, heading, this.#summary, this.#chart, this.#table.element, note);
  }

  /** @param {Set<number>} leftOut the actions that do not count */
  show(leftOut) {
    const rows = rowsOf(this.#watts, leftOut);
    this.reminder = summary(rows);
    this.excess = rows.reduce((sum, host) => sum + Math.max(0, (after(host) ?? 0) - (host.draw?.limit ?? 0)), 0);
    fill(this.#summary, this.reminder);
    this.#table.setRows(rows);
    if (rows.length > PAGE) import('./charts.js').then(({ drawChart }) => fill(this.#chart, drawChart(profile(rows), CHART_HEIGHT)));
  }
}

/**
 * Watts, forecast and limit, for any rows that have a draw.
 * @returns {import('./table.js').Column<{draw: Draw | null}>[]}
 */
export function drawColumns() {
  const className = 'trimtab-tight';
  return [
    {
      heading: 'Watts',
      className,
      sortBy: ({ draw }) => draw?.watts ?? -1,
      cell: ({ draw }) => (draw ? againstLimit(draw.watts, draw) : badge('warning', 'unknown')),
    },
    { heading: 'Forecast', className, sortBy: ({ draw }) => draw?.forecast ?? -1, cell: ({ draw }) => (draw ? forecastCell(draw) : '–') },
    { heading: 'Limit', className, sortBy: ({ draw }) => draw?.limit ?? -1, cell: ({ draw }) => (draw ? amount(draw.limit, 'W') : '–') },
  ];
}

/** @param {{draw: Draw | null}} host */
export function isHot({ draw }) {
  return draw != null && Math.max(draw.watts, draw.expected) > draw.limit;
}

/**
 * Hot hosts, then those that the plan touches, then unknown ones; the nearest to its limit first.
 * What is left out has no part in the order, so that no row moves under the reader's eyes.
 * @param {Watts} watts
 * @param {Set<number>} leftOut
 * @returns {Row[]}
 */
function rowsOf({ hosts, shifts }, leftOut) {
  const touched = new Set(shifts.map((shift) => shift.host));
  /** @type {Map<string, number>} */
  const added = new Map();
  for (const { action, host, watts } of shifts) {
    if (!leftOut.has(action)) added.set(host, (added.get(host) ?? 0) + watts);
  }
  /** @param {Host} host */
  const group = (host) => [isHot(host), touched.has(host.name) || host.mark === 'draining', !host.draw, true].indexOf(true);
  return hosts
    .map((host) => ({ ...host, added: added.get(host.name) ?? null }))
    .sort((a, b) => group(a) - group(b) || share(b, b.draw?.expected) - share(a, a.draw?.expected));
}

/** @param {Row} host */
function after({ draw, added }) {
  return draw ? draw.expected + (added ?? 0) : undefined;
}

/**
 * In percent of its limit; below zero if unknown.
 * @param {Host} host
 * @param {number | undefined} watts
 */
function share({ draw }, watts) {
  return draw && watts != null ? (100 * watts) / draw.limit : -1;
}

/** @param {Row[]} rows */
function summary(rows) {
  const before = rows.filter((host) => share(host, host.draw?.expected) > 100).length;
  const still = rows.filter((host) => share(host, after(host)) > 100).length;
  const unknown = rows.filter((host) => !host.draw).length;
  const over = `Over their limit: ${number(before)} of ${count(rows.length, 'host')} before, and ${number(still)} after.`;
  return unknown ? `${over} The watts of ${count(unknown, 'host')} are unknown.` : over;
}

/**
 * @param {number} watts
 * @param {Draw} draw
 */
function againstLimit(watts, { limit }) {
  return [amount(Math.round(watts), 'W'), ' ', watts > limit && badge('bad', 'over')];
}

/** @param {Draw} draw */
function forecastCell(draw) {
  if (draw.forecast == null) return element('span', { className: 'trimtab-muted' }, 'none yet');
  const figure = draw.trusted ? againstLimit(draw.forecast, draw) : [amount(Math.round(draw.forecast), 'W')];
  return [...figure, ' ', element('small', { className: 'trimtab-muted' }, draw.trusted ? 'trusted' : 'not trusted')];
}

/** @param {Row} host */
function afterCell(host) {
  const { draw, added } = host;
  if (!draw) return element('span', { className: 'trimtab-muted' }, host.whyUnknown);
  const watts = draw.expected + (added ?? 0);
  return [
    element(added == null ? 'span' : 'strong', {}, ...againstLimit(watts, draw)),
    added != null && element('small', { className: 'trimtab-muted' }, ` ${added < 0 ? '−' : '+'}${amount(Math.round(Math.abs(added)), 'W')}`),
    bar(share(host, watts), watts > draw.limit ? 'trimtab-over' : added == null ? 'trimtab-before' : 'trimtab-after'),
  ];
}

/**
 * Each line is sorted by itself, so what stands above the limit is at the left.
 * @param {Row[]} rows
 * @returns {import('./charts.js').Chart}
 */
function profile(rows) {
  const known = rows.filter((host) => host.draw);
  const places = known.map((_, rank) => rank + 1);
  /** @param {(host: Row) => number | undefined} watts */
  const sorted = (watts) => known.map((host) => Math.round(10 * share(host, watts(host))) / 10).sort((a, b) => b - a);
  return {
    title: 'Watts as a share of each host’s limit',
    unit: '%',
    across: { label: 'Rank of host', unit: '' },
    series: [
      { label: 'After', shape: 'line', pen: 0, places, values: sorted(after) },
      { label: 'Before', shape: 'line', pen: 2, places, values: sorted((host) => host.draw?.expected) },
      { label: 'Limit', shape: 'level', pen: 1, values: [100] },
    ],
  };
}
