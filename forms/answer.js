// The buttons under a question. Each asks once more, so that no single click or key answers.

import { askFirst } from './confirm.js';
import { button, card, element, fill, problem } from './dom.js';
import { fromNow, time } from './format.js';

/**
 * @typedef {{name: string, groups: string[]}} Caller
 * @typedef {{requester: string, approverGroup: string | null, expiresAt: string}} Question
 * @typedef {object} Asking
 * @property {import('./tasklist.js').Embedded} task
 * @property {() => Promise<string | null>} outcome what has become of the question, unless it still waits
 * @property {() => void} [onSettled]
 * @typedef {object} Confirmation
 * @property {string} title
 * @property {string[]} consequences
 * @property {string} action what its button says
 * @property {string} done what is said afterwards
 * @property {Record<string, string>} variables
 * @property {HTMLElement} [fields] named inputs, which are sent as variables too
 * @typedef {'approve' | 'reject' | 'accept' | 'redo' | 'discard'} Decision
 */

const LONGEST_COMMENT = 2000;
const RECEIPT_MILLISECONDS = 6000;
const CONSENTS = ['approve', 'accept'];
const REFUSALS = ['reject', 'discard'];

/**
 * @param {Question} question
 * @param {(string | null | false)[]} notes on how it came about
 */
export function originCards({ requester, expiresAt }, ...notes) {
  return [card('Asked by', requester, ...notes), card('Expires', fromNow(expiresAt), time(expiresAt))];
}

/**
 * Says why the caller cannot answer. The server checks this again.
 * @param {Question} question
 * @param {Caller} caller
 */
function objection({ requester, approverGroup }, { name, groups }) {
  if (!groups.includes(String(approverGroup))) return `Only members of the group ${approverGroup} can answer this.`;
  return name === requester && 'You asked for this, so someone else must answer it.';
}

/**
 * A bar that stays in sight, with the buttons or with why there are none.
 * @param {Question} question
 * @param {Caller} caller
 * @param {Node | null} status
 * @param {HTMLButtonElement[]} buttons
 */
export function answerBar(question, caller, status, ...buttons) {
  const why = objection(question, caller);
  return stickyBar(status, ...(why ? [element('strong', {}, why)] : buttons));
}

/** @param {import('./dom.js').Child[]} parts */
export function stickyBar(...parts) {
  return element('div', { className: 'trimtab-answer', role: 'group', ariaLabel: 'Your answer', tabIndex: -1 }, ...parts);
}

/**
 * @param {Asking} asking
 * @param {Decision} decision
 * @param {string} label
 * @param {() => Confirmation} confirmation
 */
export function answerButton(asking, decision, label, confirmation) {
  const look = CONSENTS.includes(decision) ? 'trimtab-button trimtab-primary' : 'trimtab-button';
  const comment = element('textarea', { rows: 3, maxLength: LONGEST_COMMENT });
  return button(label, () => confirm(asking, decision, comment, confirmation()), look);
}

/**
 * @param {Asking} asking
 * @param {Decision} decision
 * @param {HTMLTextAreaElement} comment keeps its text if the reader goes back
 * @param {Confirmation} confirmation
 */
function confirm({ task, outcome, onSettled }, decision, comment, { title, consequences, action, done, variables, fields }) {
  const refusal = element('div');
  const effects = element('ul', {}, ...consequences.map((text) => element('li', {}, text)));
  const words = { question: title, verb: action, way: 'Back', look: REFUSALS.includes(decision) ? 'trimtab-danger' : 'trimtab-primary' };
  askFirst(task.form, words, [effects, ...(fields ? [fields] : []), element('label', {}, 'Comment (optional)', comment), refusal], async (dialog, send) => {
    try {
      const typed = [...(fields?.querySelectorAll('input') ?? [])].map(({ name, value }) => [name, value]);
      await task.submit({ decision, comment: comment.value, ...variables, ...Object.fromEntries(typed) });
      dialog.close();
      showReceipt(done);
    } catch (cause) {
      const settled = await outcome().catch(() => null);
      fill(refusal, problem(settled ? `Your answer came too late. ${settled}` : cause));
      if (!settled) return;
      comment.focus();
      effects.remove();
      send.remove();
      task.form.querySelector('.trimtab-answer')?.replaceChildren(element('strong', {}, settled));
    }
    onSettled?.();
  });
}

/**
 * The form goes with its task, and so does its style sheet; this looks like Tasklist's own notices.
 * @param {string} text
 */
export function showReceipt(text) {
  const receipt = element('div', { className: 'alert alert-success trimtab-receipt', role: 'status' }, text);
  document.body.append(receipt);
  setTimeout(() => receipt.remove(), RECEIPT_MILLISECONDS);
}
