// What every report's tables share.

import { element } from '../../../../../../forms/dom.js';

/** @typedef {{entries: {text: string, number?: number, trend?: 'UP' | 'DOWN'}[], note: string}} Row */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} heading
 * @param {number} index
 * @returns {import('../../../../../../forms/table.js').Column<Row>}
 */
export function numberColumn(heading, index) {
  return {
    heading,
    className: 'trimtab-number',
    sortBy: (row) => row.entries[index]?.number ?? -1,
    cell: (row) => marked(row.entries[index]),
  };
}

/** @param {Row['entries'][number] | undefined} entry */
function marked(entry) {
  if (!entry?.trend) return entry?.text;
  const up = entry.trend === 'UP';
  return element('strong', { className: up ? 'up' : 'down' }, `${up ? '↑' : '↓'}\u00a0${entry.text}`);
}
