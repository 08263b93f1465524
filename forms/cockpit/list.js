// A panel with a short table that is kept current.

import { Table } from '../table.js';
import { section } from './parts.js';

/** @typedef {import('./live.js').Live} Live */

/**
 * @template Row
 * @param {Live} live
 * @param {() => Promise<Row[]>} load
 * @param {Omit<import('../table.js').TableOptions<Row>, 'rows'>} options
 */
export function list(live, load, options) {
  const table = new Table({ pageSize: 5, ...options, rows: [] });
  table.element.hidden = true;
  live.follow(load, (rows) => {
    table.setRows(rows);
    table.element.hidden = false;
  });
  return section(options.label, table.element);
}
