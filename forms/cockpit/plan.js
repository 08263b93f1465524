// One plan, and how far each of its actions has come.

import { read } from '../api.js';
import { card, element, fill } from '../dom.js';
import { count, fromNow, measuresCost, number, savings, time } from '../format.js';
import { Overview } from '../overview.js';
import { skippedList } from '../skipped.js';
import { Table } from '../table.js';
import { Choice, instanceLink, note, planLink, stateBadge } from './parts.js';
import { Reverter } from './revert.js';

/** @typedef {import('../format.js').Saving} Saving */
/** @typedef {import('../skipped.js').Skip} Skip */
/** @typedef {{id: string, state: string, reverted: number, waiting: number}} Revert */

/**
 * @typedef {object} Action
 * @property {number} number
 * @property {number} wave
 * @property {string} target
 * @property {string} beforeText
 * @property {string} afterText
 * @property {string} why
 * @property {string} state
 * @property {string | null} reason
 * @property {boolean} revertible
 * @property {{id: string, done: boolean} | null} revertedBy
 */

/**
 * @typedef {object} Plan
 * @property {string} id
 * @property {string} summary
 * @property {string} state
 * @property {string | null} reason
 * @property {boolean} open
 * @property {string} requester
 * @property {string} runId
 * @property {string | null} reverts
 * @property {Revert[]} revertedBy
 * @property {string | null} standingApprovalId
 * @property {string | null} approverGroup
 * @property {string} createdAt
 * @property {string} expiresAt
 * @property {{approver: string, approved: number[], comment: string | null, decidedAt: string} | null} decision
 * @property {Saving[]} promised
 * @property {Saving[]} realised
 * @property {number} openActions
 * @property {Record<string, number>} counts
 */

/**
 * @param {import('./live.js').Live} live
 * @param {string} id
 * @param {boolean} roomy whether there is room to show the plan as a whole too
 */
export function planPanel(live, id, roomy = false) {
  const path = `/api/plans/${encodeURIComponent(id)}`;
  const panel = element('section', { ariaLabel: `Plan ${id}`, tabIndex: -1, hidden: true });
  const head = element('div');
  const above = element('div');
  const reverter = new Reverter(panel, id);
  const state = new Choice('State of the actions', { '': 'All states' }, () =>
    actions.narrow((action) => [shownState(action), ''].includes(state.select.value)),
  );
  const actions = new Table({
    label: 'Actions',
    rows: /** @type {Action[]} */ ([]),
    search: (action) => `${action.target} ${action.why} ${action.reason ?? ''}`,
    tools: [state.select, ...reverter.buttons],
    columns: [
      { heading: 'Revert', cell: (action) => reverter.tickBox(action) },
      { heading: 'No.', className: 'trimtab-number', cell: (action) => `${action.number}`, sortBy: (one) => one.number },
      { heading: 'Wave', className: 'trimtab-number', cell: (action) => `${action.wave}` },
      { heading: 'Target', className: 'trimtab-target', cell: (action) => action.target, sortBy: (one) => one.target },
      { heading: 'Change', className: 'trimtab-value', cell: (action) => [note(`from ${action.beforeText}`), `to ${action.afterText}`] },
      { heading: 'State', cell: (action) => stateBadge(shownState(action)), sortBy: shownState },
      { heading: 'Why', cell: (action) => [outcome(action), note(action.why)] },
    ],
  });
  const skipped = element('div');
  fill(panel, head, above, reverter.outcome, actions.element, skipped);

  // The actions may be thousands, so they are read again only when the brief form has changed.
  let known = '';
  /** @type {Plan & {actions: Action[], skipped: Skip[]}} */
  let whole;
  /** @type {import('../overview.js').Content | undefined} */
  let content;
  /** @type {Overview | undefined} */
  let overview;
  async function load() {
    const brief = JSON.stringify(await read(`${path}?brief=true`));
    if (brief !== known) [whole, content] = await Promise.all([read(path), roomy ? read(`${path}/overview`) : undefined]);
    return (known = brief);
  }

  live.follow(load, () => {
    fill(head, ...describe(whole));
    if (content) {
      if (!overview) fill(above, (overview = new Overview(whole, content)).element);
      overview.show(new Set(content.leftOut));
    }
    state.offer([...new Set(whole.actions.map(shownState))]);
    reverter.follow(whole.actions);
    actions.setRows(whole.actions);
    if (!skipped.hasChildNodes()) fill(skipped, skippedList(whole.skipped));
    panel.hidden = false;
  });
  return panel;
}

/** @param {Action} action */
function shownState({ state, revertedBy }) {
  return revertedBy?.done ? 'reverted' : state;
}

/** @param {Action} action */
function outcome({ reason, revertedBy }) {
  if (!revertedBy) return reason;
  return revertedBy.done
    ? planLink(revertedBy.id, 'A later plan took it back.')
    : element('span', {}, reason, ' ', planLink(revertedBy.id, 'Its revert waits.'));
}

/** @param {Revert} revert */
function revertLine({ id, state, reverted, waiting }) {
  const words = [reverted && `${count(reverted, 'action')} taken back`, waiting && `${count(waiting, 'action')} to take back`];
  return element(
    'p',
    {},
    element('strong', {}, waiting ? 'A revert waits: ' : 'Reverted by '),
    planLink(id, `plan ${id.slice(0, 8)}`),
    ` (${state}), ${words.filter(Boolean).join(', ')}.`,
  );
}

/** @param {Plan} plan */
function describe(plan) {
  const counts = Object.entries(plan.counts);
  const all = counts.reduce((sum, [, actions]) => sum + actions, 0);
  const open = plan.openActions;
  const saves = plan.promised.length + plan.realised.length > 0;
  return [
    element('h2', {}, planLink(plan.id, plan.summary), ' ', stateBadge(plan.state)),
    element(
      'p',
      {},
      element('progress', { max: all, value: all - open, ariaLabel: 'Actions that have ended' }),
      ` ${number(all - open)} of ${count(all, 'action')} ended`,
      // The reason of a plan that has ended has these counts too.
      open ? ` (${counts.map(([state, actions]) => `${number(actions)} ${state}`).join(', ')}). ` : '. ',
      plan.reason,
    ),
    ...plan.revertedBy.map(revertLine),
    element(
      'div',
      { className: 'trimtab-cards' },
      saves && savingsCard('Promised', plan.promised),
      saves && savingsCard(plan.revertedBy.some((revert) => revert.reverted) ? 'Realised before the revert' : 'Realised', plan.realised),
      card(
        'Asked by',
        plan.requester,
        time(plan.createdAt),
        plan.reverts && planLink(plan.reverts, 'The plan that it reverts'),
        plan.open && instanceLink(plan.runId, 'Its process instance'),
      ),
      answerCard(plan),
    ),
  ];
}

/**
 * @param {string} title
 * @param {Saving[]} all
 */
function savingsCard(title, all) {
  const grounds = new Set(all.map(({ basis, baseline }) => `${basis.toLowerCase()}, against ${baseline}`));
  if (all.some(measuresCost)) grounds.add('Summed over the actions, so only a guide if any is missing');
  return card(title, element('div', {}, ...savings(all).map((words) => element('div', {}, words)), !savings(all).length && 'nothing'), ...grounds);
}

/** @param {Plan} plan */
function answerCard({ decision, state, approverGroup, expiresAt, standingApprovalId }) {
  if (decision) {
    return card(
      decision.approved.length ? 'Approved by' : 'Rejected by',
      decision.approver,
      standingApprovalId ? 'under a standing approval' : time(decision.decidedAt),
      decision.comment,
    );
  }
  return state === 'proposed'
    ? card('Waits for', approverGroup, `in Tasklist; expires ${fromNow(expiresAt)}`)
    : card('Answered by', 'nobody');
}
