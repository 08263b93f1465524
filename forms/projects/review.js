// The form in which a mentor or a reviewing body approves, returns or rejects a project.

import { read } from '../api.js';
import { button, element } from '../dom.js';
import { downloads } from './attachments.js';
import { labelled } from './fields.js';
import { application, history, part } from './parts.js';
import { PRIMARY, ProjectForm } from './task.js';

const LONGEST_COMMENT = 2000;
const ANSWERS = [
  { decision: 'reject', label: 'Reject', done: 'You rejected the project.', effect: 'This ends it: it cannot be submitted again.', isFinal: true },
  { decision: 'return', label: 'Return', done: 'You returned the project.', effect: 'The applicant gets your comment and can submit it again. All reviews then start anew.' },
  { decision: 'approve', label: 'Approve', done: 'You approved the project.', effect: 'Once every review has passed, an approver is asked to grant its share.' },
];

/** @param {ConstructorParameters<typeof ProjectForm>} host */
export function open(...host) {
  const task = new ProjectForm(...host);
  return task.show(async () => {
    const [project, isAsked] = await Promise.all([task.project(), isCallerAsked(task)]);
    const files = downloads(project.id, project.attachments);
    const objection = project.mine ? 'This is your project, so someone else must review it.' : !isAsked && 'Only those who were asked can review this.';
    return [application(project), files && part('Attachments', files), history(project), ...(objection ? [task.bar(element('strong', {}, objection))] : answers(task))];
  });
}

/**
 * Operators see every task. The server checks this again.
 * @param {ProjectForm} task
 */
async function isCallerAsked(task) {
  /** @type {[{userId: string | null, groupId: string | null}[], import('../answer.js').Caller]} */
  const [links, { name, groups }] = await Promise.all([read(`${task.path}/identity-links`), read('/api/me')]);
  return links.some(({ userId, groupId }) => userId === name || groups.includes(String(groupId)));
}

/** @param {ProjectForm} task */
function answers(task) {
  const comment = element('textarea', { rows: 3, maxLength: LONGEST_COMMENT, oninput: () => comment.setCustomValidity('') });
  const buttons = ANSWERS.map(({ decision, label, ...words }) => {
    const ask = () => {
      comment.setCustomValidity(decision === 'approve' || comment.value.trim() ? '' : 'Tell the applicant why.');
      if (!comment.reportValidity()) return;
      task.confirm({ ...words, question: `${label} the project?`, verb: `${label} it` }, () => task.submit({ decision, comment: comment.value }));
    };
    return button(`${label}…`, ask, decision === 'approve' ? PRIMARY : undefined);
  });
  const hint = 'Needed to return or reject. The applicant and the other reviewers can read it.';
  return [element('div', { className: 'trimtab-fields' }, labelled('Your comment', comment, 'trimtab-whole', hint)), task.bar(...buttons)];
}
