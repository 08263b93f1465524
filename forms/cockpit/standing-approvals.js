// Standing approvals, and the button that revokes one.

import { read, write } from '../api.js';
import { button } from '../dom.js';
import { list } from './list.js';
import { confirmed, note, stateBadge } from './parts.js';

/** @typedef {import('./live.js').Live} Live */
/** @typedef {{id: string, state: string, terms: string, requester: string, approver: string | null, reason: string | null}} Standing */

/** @param {Live} live */
export function standingApprovals(live) {
  /** @param {Standing} standing */
  function revokeButton({ id, terms }) {
    const effect = `${terms} Once it is revoked, no more actions start under it. A new one needs an approver.`;
    const revoke = async () => {
      await write('DELETE', `/api/standing-approvals/${encodeURIComponent(id)}`);
      return 'The standing approval is revoked.';
    };
    const ask = async () =>
      (await confirmed(panel, { question: 'Revoke this standing approval?', effect, verb: 'Revoke' })) && live.act(revoke);
    return Object.assign(button('Revoke', ask), { id: `revoke-${id}`, ariaLabel: `Revoke: ${terms}` });
  }

  /** Those in force come first, however old. */
  async function load() {
    /** @type {Standing[]} */
    const all = await read('/api/standing-approvals?limit=1000');
    return all.sort((a, b) => Number(b.state === 'granted') - Number(a.state === 'granted'));
  }

  const panel = list(live, load, {
    label: 'Standing approvals',
    empty: 'There are none, so every plan waits for a person.',
    columns: [
      { heading: 'Terms', cell: (standing) => [standing.terms, standing.reason && note(standing.reason)] },
      { heading: 'Asked by', className: 'trimtab-tight', cell: (standing) => standing.requester },
      { heading: 'Answered by', className: 'trimtab-tight', cell: (standing) => standing.approver },
      {
        heading: 'State',
        className: 'trimtab-tight',
        cell: (standing) => [stateBadge(standing.state), ' ', standing.state === 'granted' && revokeButton(standing)],
      },
    ],
  });
  return panel;
}
