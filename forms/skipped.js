// The targets that a plan leaves alone.

import { element } from './dom.js';
import { count } from './format.js';
import { Table } from './table.js';

/** @typedef {{target: string, reason: string}} Skip */

/** @param {Skip[]} skipped */
export function skippedList(skipped) {
  /** @type {import('./table.js').Column<Skip>[]} */
  const columns = [
    { heading: 'Target', className: 'trimtab-third', sortBy: (skip) => skip.target, cell: (skip) => skip.target },
    { heading: 'Reason', sortBy: (skip) => skip.reason, cell: (skip) => skip.reason },
  ];
  const table = new Table({ label: 'Skipped targets', rows: skipped, columns, search: (skip) => `${skip.target} ${skip.reason}` });
  const summary = element('summary', {}, `${count(skipped.length, 'target')} left alone, and why`);
  return element('details', { hidden: !skipped.length }, summary, table.element);
}
