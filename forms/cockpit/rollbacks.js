// The changes that were last undone or reverted.

import { read } from '../api.js';
import { list } from './list.js';
import { planLink, stateBadge, timeColumn } from './parts.js';

/** @typedef {import('./live.js').Live} Live */
/** @typedef {{recordedAt: string, cluster: string, planId: string, target: string, how: string, why: string}} Rollback */

/** @param {Live} live */
export function rollbacks(live) {
  return list(live, /** @returns {Promise<Rollback[]>} */ () => read('/api/rollbacks'), {
    label: 'Latest rollbacks',
    empty: 'Nothing has been undone or reverted.',
    columns: [
      timeColumn('When', (rollback) => rollback.recordedAt),
      { heading: 'Target', className: 'trimtab-target', cell: ({ planId, target, cluster }) => planLink(planId, `${target} in ${cluster}`) },
      { heading: 'How', cell: (rollback) => stateBadge(rollback.how) },
      { heading: 'Why', cell: (rollback) => rollback.why },
    ],
  });
}
