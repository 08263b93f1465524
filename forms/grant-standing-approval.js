// The form that grants or refuses a standing approval.

import { answerBar, answerButton, originCards } from './answer.js';
import { read } from './api.js';
import { card, element, fill, problem } from './dom.js';
import { count, time } from './format.js';
import { Embedded } from './tasklist.js';

/**
 * @typedef {import('./answer.js').Question & {id: string, terms: string, state: string, approver: string | null, reason: string | null,
 *   scope: {kind: string, cluster: string, selection: string},
 *   bounds: {maxPerHour: number, endsAt: string}}} Request
 */

/** @param {ConstructorParameters<typeof Embedded>} host */
export async function open(...host) {
  const task = new Embedded(...host);
  const page = /** @type {HTMLElement} */ (task.form.querySelector('.trimtab-page'));
  try {
    const [{ processInstanceId }, expiresAt, caller] = await Promise.all([read(task.path), task.variable('expiresAt'), read('/api/me')]);
    fill(page, ...review(task, { ...(await readRequest(processInstanceId)), expiresAt }, caller));
  } catch (cause) {
    fill(page, 'The request could not be loaded.', problem(cause));
  }
}

/** @param {string} id */
async function readRequest(id) {
  /** @type {Request[]} */
  const requests = await read('/api/standing-approvals?limit=1000');
  const request = requests.find((one) => one.id === id);
  if (!request) throw new Error('It is not yours to see.');
  return request;
}

/**
 * What has become of the request since the form was opened.
 * @param {Request} request
 */
async function outcome({ id }) {
  const { state, approver, reason } = await readRequest(id);
  if (state === 'requested') return null;
  return state === 'granted'
    ? `${approver} granted this standing approval. It is in force until it ends or is revoked.`
    : `The standing approval is ${state}. ${reason ?? ''}`;
}

/**
 * @param {Embedded} task
 * @param {Request} request
 * @param {import('./answer.js').Caller} caller
 */
function review(task, request, caller) {
  const { scope, bounds, terms } = request;
  const asking = { task, outcome: () => outcome(request) };
  const grant = answerButton(asking, 'approve', 'Grant…', () => ({
    title: 'Grant the standing approval?',
    consequences: [terms],
    action: 'Grant it',
    done: 'You granted the standing approval.',
    variables: {},
  }));
  const reject = answerButton(asking, 'reject', 'Reject…', () => ({
    title: 'Reject the request?',
    consequences: ['It covers no plan.', `${request.requester} can read your comment.`],
    action: 'Reject the request',
    done: 'You rejected the request.',
    variables: {},
  }));
  return [
    element(
      'div',
      { className: 'trimtab-cards' },
      card('Covers', scope.selection ? `${scope.selection} in ${scope.cluster}` : `all of ${scope.cluster}`, scope.kind, `Until ${time(bounds.endsAt)}`),
      card('Allows', `${count(bounds.maxPerHour, 'change')} an hour`),
      ...originCards(request),
    ),
    element('p', {}, element('strong', {}, terms)),
    element(
      'p',
      {},
      'Plans within these terms are still limited, watched and undone like any other, and a change outside them comes ' +
        'to a person. It replaces any earlier standing approval for the same scope, and can be revoked at any time.',
    ),
    answerBar(request, caller, null, reject, grant),
  ];
}
