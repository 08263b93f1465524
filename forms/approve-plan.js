// The approval form, for every kind of plan.

import { ActionList } from './action-list.js';
import { answerBar, answerButton, originCards } from './answer.js';
import { download, read } from './api.js';
import { button, card, element, fill, problem } from './dom.js';
import { count, measuresCost, number, savings, time } from './format.js';
import { Overview } from './overview.js';
import { riskTotals, tally } from './risks.js';
import { skippedList } from './skipped.js';
import { Embedded } from './tasklist.js';
import { Ticks } from './ticks.js';

/**
 * @typedef {import('./action-list.js').Action} Action
 * @typedef {import('./skipped.js').Skip} Skip
 * @typedef {import('./answer.js').Question & {id: string, cluster: string, selection: string, method: string,
 *   forecast: string | null, reverts: string | null, actions: Action[], skipped: Skip[]}} Plan
 */

const PAUSED = 'Trimtab is paused: nothing is applied until an operator resumes it.';

/** @param {ConstructorParameters<typeof Embedded>} host */
export async function open(...host) {
  const task = new Embedded(...host);
  const page = /** @type {HTMLElement} */ (task.form.querySelector('.trimtab-page'));
  try {
    const path = `/api/plans/${encodeURIComponent(await task.variable('planId'))}`;
    const [plan, whole, caller, files, pause] = await Promise.all([path, `${path}/overview`, '/api/me', `${path}/downloads`, '/api/pause'].map(read));
    fill(page, ...review(task, plan, new Overview(plan, whole), caller, files, pause.paused));
  } catch (cause) {
    fill(page, 'The plan could not be loaded.', problem(cause));
  }
}

/**
 * @param {Embedded} task
 * @param {Plan} plan
 * @param {Overview} overview
 * @param {import('./answer.js').Caller} caller
 * @param {string[]} files
 * @param {boolean} paused
 */
function review(task, plan, overview, caller, files, paused) {
  const ticks = new Ticks(plan.actions, `${caller.name} ${plan.id}`);
  const asking = { task, outcome: () => outcome(plan), onSettled: () => ticks.forget() };
  const cards = element('div', { className: 'trimtab-cards' });
  const status = element('span', { role: 'status' });
  const approve = answerButton(asking, 'approve', 'Approve…', () => approval(plan, ticks, overview.reminders, list.hiddenTicks, paused));
  const reject = answerButton(asking, 'reject', 'Reject…', () => rejection(plan));
  const bar = answerBar(plan, caller, status, reject, approve);
  const method = plan.reverts ? 'Takes back an earlier plan' : `Method: ${plan.method}`;
  const update = () => {
    const { ticked } = ticks;
    fill(
      cards,
      promises(plan) && card(freesAny(plan) ? 'Saves' : 'Costs', element('div', {}, ...saved(ticked).map((text) => element('div', {}, text))), 'Modelled'),
      card('Risks', tally(ticked) || 'none', ...riskTotals(ticked)),
      ...originCards(plan, plan.selection && `For ${plan.selection}`, method, plan.forecast && `Forecast: ${plan.forecast}`),
    );
    overview.show(ticks.unticked);
    const gain = promises(plan) ? `: ${sentence(ticked)}` : '';
    fill(status, `${share(plan, ticked)} ticked${gain}`, paused && element('div', {}, element('strong', {}, PAUSED)));
    approve.disabled = ticked.length === 0;
  };
  const list = new ActionList(plan, ticks, update);
  update();
  return [
    cards,
    button('Skip to the answer', () => bar.focus(), 'trimtab-link trimtab-skip'),
    overview.element,
    list.element,
    skippedList(plan.skipped),
    downloads(plan, ticks, files),
    bar,
  ];
}

/**
 * What has become of the plan since the form was opened.
 * @param {Plan} plan
 */
async function outcome({ id }) {
  const { state, reason, decision } = await read(`/api/plans/${id}?brief=true`);
  if (state === 'proposed') return null;
  if (!decision?.approved.length) return `The plan is ${state}. ${reason ?? ''}`;
  const remedy = ['approved', 'applying'].includes(state) ? 'An operator can pause or revert it.' : reason;
  return `${decision.approver} approved this plan on ${time(decision.decidedAt)}; it is ${state}. ${remedy ?? ''}`;
}

/**
 * Whether it is meant to free anything. Costs are left to the overview: the gains of moves do not add up.
 * @param {Plan} plan
 */
function promises({ actions }) {
  return actions.some((action) => action.promised.some((saving) => !measuresCost(saving)));
}

/** @param {Plan} plan */
function freesAny({ actions }) {
  return actions.some((action) => action.promised.some((saving) => saving.amount > 0));
}

/** @param {Action[]} actions */
function saved(actions) {
  const totals = savings(actions.flatMap((action) => action.promised).filter((saving) => !measuresCost(saving)));
  return totals.length ? totals : ['frees nothing'];
}

/**
 * Such as "frees 61 cores and 2.5 GiB".
 * @param {Action[]} actions
 */
function sentence(actions) {
  const parts = saved(actions);
  return parts.map((part, index) => (parts[index - 1]?.startsWith(part.split(' ')[0]) ? part.replace(/\w+ /, '') : part)).join(' and ');
}

/**
 * @param {Plan} plan
 * @param {Action[]} ticked
 */
function share(plan, ticked) {
  return `${number(ticked.length)} of ${count(plan.actions.length, 'action')}`;
}

/**
 * @param {Plan} plan
 * @param {Ticks<Action>} ticks
 * @param {string[]} reminders
 * @param {number} hidden how many of the ticked actions the filters hide
 * @param {boolean} paused
 * @returns {import('./answer.js').Confirmation}
 */
function approval(plan, { ticked, variables }, reminders, hidden, paused) {
  return {
    title: `Approve ${share(plan, ticked)} in ${plan.cluster}?`,
    consequences: [
      ...(hidden ? [`${number(hidden)} of these ${hidden === 1 ? 'is' : 'are'} hidden by the filter.`] : []),
      ...(promises(plan) ? [`This ${sentence(ticked)}.`] : []),
      ...reminders,
      `Risk: ${tally(ticked)}.`,
      ...riskTotals(ticked).map((line) => `${line}.`),
      ...(paused ? [PAUSED] : []),
    ],
    action: `Approve ${count(ticked.length, 'action')}`,
    done: `You approved ${share(plan, ticked)}.`,
    variables,
  };
}

/**
 * @param {Plan} plan
 * @returns {import('./answer.js').Confirmation}
 */
function rejection(plan) {
  return {
    title: 'Reject the whole plan?',
    consequences: [`Nothing changes in ${plan.cluster}.`, `${plan.requester} can read your comment.`],
    action: 'Reject the plan',
    done: 'You rejected the plan.',
    variables: {},
  };
}

/**
 * @param {Plan} plan
 * @param {Ticks<Action>} ticks
 * @param {string[]} files
 */
function downloads(plan, ticks, files) {
  const failure = element('div');
  /** @param {string} file */
  const save = (file) =>
    download(`/api/plans/${plan.id}/downloads/${file}`, { excluded: ticks.excluded }, `plan-${plan.id.slice(0, 8)}-${file}`).then(
      () => fill(failure),
      (cause) => fill(failure, problem(cause)),
    );
  const buttons = files.map((file) => button(file, () => save(file)));
  return element('div', {}, element('div', { className: 'trimtab-tools' }, 'Download the ticked actions:', ...buttons), failure);
}
