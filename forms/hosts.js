// How full each host is before a plan and after it: a row for each, and for many a chart of them all.

import { badge, element, fill } from './dom.js';
import { count, number } from './format.js';
import { Table } from './table.js';

/**
 * @typedef {{name: string, unit: string}} Resource
 * @typedef {{name: string, mark: string | null, capacity: number[], before: number[]}} Host
 * @typedef {{resources: Resource[], hosts: Host[], shifts: {action: number, host: string, amounts: number[]}[]}} Loads
 * @typedef {Host & {after: number[], changes: boolean}} Row
 */

const PAGE = 10;
const CHART_HEIGHT = 170;

/** Amounts that were added and taken away again leave a residue. */
const RESIDUE = 1e-6;

export class HostList {
  #loads;
  #table;
  #summary = element('p', { className: 'trimtab-muted' });
  #charts = element('div', { className: 'trimtab-picture' });

  /** @param {Loads} loads */
  constructor(loads) {
    this.#loads = loads;
    this.#table = new Table({
      label: 'Hosts',
      rows: /** @type {Row[]} */ ([]),
      pageSize: PAGE,
      search: loads.hosts.length > PAGE ? (host) => `${host.name} ${host.mark ?? ''}` : undefined,
      columns: [
        { heading: 'Host', sortBy: (host) => host.name, cell: ({ name, mark }) => [name, ' ', mark && badge('warning', mark)] },
        ...loads.resources.map(resourceColumn),
      ],
    });
    const heading = element('h3', {}, 'Hosts before → after');
    this.element = element('div', { className: 'trimtab-hosts' }, heading, this.#summary, this.#charts, this.#table.element);
  }

  /** @param {Set<number>} leftOut the actions that do not count */
  show(leftOut) {
    const rows = rowsOf(this.#loads, leftOut);
    const changed = rows.filter((row) => row.changes).length;
    const order = rows.length > PAGE ? ' Those that change most come first.' : '';
    fill(this.#summary, `The share of each host that is taken. The plan changes ${number(changed)} of ${count(rows.length, 'host')}.${order}`);
    if (rows.length > PAGE) {
      rows.sort((a, b) => interest(b) - interest(a));
      import('./charts.js').then(({ drawChart }) =>
        fill(this.#charts, ...this.#loads.resources.map((resource, index) => drawChart(profile(rows, resource, index), CHART_HEIGHT))),
      );
    }
    this.#table.setRows(rows);
  }
}

/**
 * @param {Loads} loads
 * @param {Set<number>} leftOut
 * @returns {Row[]}
 */
function rowsOf({ hosts, shifts }, leftOut) {
  const rows = new Map(hosts.map((host) => [host.name, { ...host, after: host.before, changes: false }]));
  for (const { action, host, amounts } of shifts) {
    const row = rows.get(host);
    if (!row || leftOut.has(action)) continue;
    row.after = row.after.map((used, index) => (used + amounts[index] < RESIDUE ? 0 : used + amounts[index]));
    row.changes = true;
  }
  return [...rows.values()];
}

/**
 * @param {Row} host
 * @param {'before' | 'after'} when
 * @param {number} index of the resource
 */
function percent(host, when, index) {
  return host.capacity[index] ? (100 * host[when][index]) / host.capacity[index] : 0;
}

/**
 * The largest change in points, with a marked host ahead of its like.
 * @param {Row} host
 */
function interest(host) {
  const changes = host.capacity.map((_, index) => Math.abs(percent(host, 'after', index) - percent(host, 'before', index)));
  const lead = host.changes ? 1000 : RESIDUE;
  return Math.max(...changes) + (host.mark ? lead : 0);
}

/**
 * Only an empty host reads 0%.
 * @param {number} value
 */
function inWords(value) {
  return value > 0 && value < 1 ? '<1%' : `${Math.round(value)}%`;
}

/**
 * @param {Resource} resource
 * @param {number} index
 * @returns {import('./table.js').Column<Row>}
 */
function resourceColumn({ name, unit }, index) {
  /** @param {Row} host */
  function cell(host) {
    if (!host.capacity[index]) return element('span', { className: 'trimtab-muted' }, 'none');
    const [before, after] = [percent(host, 'before', index), percent(host, 'after', index)];
    const differs = Math.abs(host.after[index] - host.before[index]) > RESIDUE;
    const title = `${number(host.before[index])} before and ${number(host.after[index])} after, of ${number(host.capacity[index])} ${unit}`;
    return element(
      'div',
      { title },
      inWords(before),
      differs && element('strong', {}, ` → ${inWords(after)}`),
      ' ',
      element('small', { className: 'trimtab-muted' }, `of ${number(host.capacity[index])} ${unit}`),
      bar(before, 'trimtab-before'),
      bar(after, differs ? 'trimtab-after' : 'trimtab-before'),
    );
  }
  return { heading: name, sortBy: (host) => percent(host, 'after', index), cell };
}

/**
 * @param {number} width in percent
 * @param {string} className
 */
export function bar(width, className) {
  const filled = element('div', { className });
  filled.style.width = `${Math.min(100, width)}%`;
  return element('div', { className: 'trimtab-bar' }, filled);
}

/**
 * Each line is sorted by itself, so a flatter one is a more even cluster.
 * @param {Row[]} rows
 * @param {Resource} resource
 * @param {number} index
 * @returns {import('./charts.js').Chart}
 */
function profile(rows, { name }, index) {
  const hosts = rows.filter((host) => host.capacity[index]);
  const places = hosts.map((_, rank) => (100 * rank) / Math.max(1, hosts.length - 1));
  /** @param {'before' | 'after'} when */
  const sorted = (when) => hosts.map((host) => Math.round(10 * percent(host, when, index)) / 10).sort((a, b) => b - a);
  const [before, after] = [sorted('before'), sorted('after')];
  return {
    title: `${name}: fullest ${inWords(before[0] ?? 0)} → ${inWords(after[0] ?? 0)}`,
    unit: '%',
    across: { label: 'Rank of host', unit: '%' },
    series: [
      { label: 'After', shape: 'line', pen: 0, places, values: after },
      { label: 'Before', shape: 'line', pen: 2, places, values: before },
    ],
  };
}
