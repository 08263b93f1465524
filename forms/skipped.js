// The targets that a plan leaves alone.

import { element } from './dom.js';
import { count } from './format.js';
import { Table } from './table.js';

/** @typedef {{target: string, reason: string}} Skip */

/**
 * @param {string} label
 * @param {Skip[]} rows
 */
export function skipTable(label, rows, pageSize = 25) {
  /** @type {import('./table.js').Column<Skip>[]} */
  const columns = [
    { heading: 'Target', className: 'trimtab-third', sortBy: (skip) => skip.target, cell: (skip) => skip.target },
    { heading: 'Reason', sortBy: (skip) => skip.reason, cell: (skip) => skip.reason },
  ];
  return new Table({ label, rows, columns, pageSize, search: (skip) => `${skip.target} ${skip.reason}` }).element;
}

/** @param {Skip[]} skipped */
export function skippedList(skipped) {
  const summary = element('summary', {}, `${count(skipped.length, 'target')} left alone, and why`);
  return element('details', { hidden: !skipped.length }, summary, skipTable('Skipped targets', skipped));
}
