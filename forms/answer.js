// The two buttons under a question. Each asks once more, so that no single click or key answers.

import { button, card, element, fill, problem } from './dom.js';
import { fromNow, time } from './format.js';

/**
 * @typedef {{name: string, groups: string[]}} Caller
 * @typedef {{requester: string, approverGroup: string | null, expiresAt: string}} Question
 * @typedef {object} Confirmation
 * @property {string} title
 * @property {string[]} consequences
 * @property {string} action what its button says
 * @property {string} done what is said afterwards
 * @property {Record<string, string>} variables
 */

const LONGEST_COMMENT = 2000;
const RECEIPT_MILLISECONDS = 6000;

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
  const answers = why ? [element('strong', {}, why)] : buttons;
  return element('div', { className: 'trimtab-answer', role: 'group', ariaLabel: 'Your answer', tabIndex: -1 }, status, ...answers);
}

/**
 * @param {import('./tasklist.js').Embedded} task
 * @param {'approve' | 'reject'} decision
 * @param {string} label
 * @param {() => Confirmation} confirmation
 */
export function answerButton(task, decision, label, confirmation) {
  const look = decision === 'approve' ? 'trimtab-button trimtab-primary' : 'trimtab-button';
  const comment = element('textarea', { rows: 3, maxLength: LONGEST_COMMENT });
  return button(label, () => confirm(task, decision, comment, confirmation()), look);
}

/**
 * @param {import('./tasklist.js').Embedded} task
 * @param {'approve' | 'reject'} decision
 * @param {HTMLTextAreaElement} comment keeps its text if the reader goes back
 * @param {Confirmation} confirmation
 */
function confirm(task, decision, comment, { title, consequences, action, done, variables }) {
  const refusal = element('div');
  const className = `trimtab-button ${decision === 'approve' ? 'trimtab-primary' : 'trimtab-danger'}`;
  const send = element('button', { type: 'button', className }, action);
  const dialog = element(
    'dialog',
    { ariaLabel: title, onclose: () => dialog.remove() },
    element('h2', {}, title),
    element('ul', {}, ...consequences.map((text) => element('li', {}, text))),
    element('label', {}, 'Comment (optional)', comment),
    refusal,
    element('div', { className: 'trimtab-pager' }, button('Back', () => dialog.close()), send),
  );
  send.onclick = async (event) => {
    // The second half of a double click was aimed at the button that opened the dialog.
    if (event.detail > 1 || send.ariaDisabled) return;
    send.ariaDisabled = 'true';
    try {
      await task.submit({ decision, comment: comment.value, ...variables });
      dialog.close();
      showReceipt(done);
    } catch (cause) {
      fill(refusal, problem(cause));
      send.ariaDisabled = null;
    }
  };
  task.form.append(dialog);
  dialog.showModal();
}

/**
 * The form goes with its task, and so does its style sheet; this looks like Tasklist's own notices.
 * @param {string} text
 */
function showReceipt(text) {
  const receipt = element('div', { className: 'alert alert-success trimtab-receipt', role: 'status' }, text);
  document.body.append(receipt);
  setTimeout(() => receipt.remove(), RECEIPT_MILLISECONDS);
}
