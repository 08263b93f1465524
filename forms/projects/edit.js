// The form that edits a draft, or a project that was returned.

import { button, element } from '../dom.js';
import { Attachments } from './attachments.js';
import { applicationFields, isReady, typed } from './fields.js';
import { readChoices } from './model.js';
import { application, history, lastReturn } from './parts.js';
import { PRIMARY, ProjectForm } from './task.js';

const DELETING = {
  question: 'Delete the draft?',
  effect: 'It is removed with its attachments, and cannot be brought back.',
  verb: 'Delete it',
  done: 'You deleted the draft.',
  isFinal: true,
};
const CANCELLING = {
  question: 'Cancel the project?',
  effect: 'It cannot be submitted again. Those who were asked to review it can still read it.',
  verb: 'Cancel it',
  done: 'You cancelled the project.',
  isFinal: true,
};

/** @param {ConstructorParameters<typeof ProjectForm>} host */
export function open(...host) {
  const task = new ProjectForm(...host);
  return task.show(async () => {
    const [project, choices] = await Promise.all([task.project(), readChoices()]);
    if (!project.mine) {
      return [lastReturn(project), application(project), history(project), task.bar(element('strong', {}, 'Only its applicant can edit this.'))];
    }
    const files = new Attachments('Attachments', choices.mostAttachmentBytes, project.id, project.attachments);
    /**
     * @param {'save' | 'submit'} decision
     * @param {string} done
     */
    const act = (decision, done) =>
      isReady(task.form, decision) &&
      task.attempt(async () => {
        await files.storeIn(project.id);
        await task.submit({ ...typed(task.form), decision });
      }, done);
    const isDraft = project.state === 'draft';
    return [
      lastReturn(project),
      element('div', { className: 'trimtab-fields' }, ...applicationFields(choices, project), files.element),
      history(project),
      task.bar(
        button(isDraft ? 'Delete…' : 'Cancel the project…', () => task.confirm(isDraft ? DELETING : CANCELLING, () => task.submit({ decision: 'delete' }))),
        button('Save', () => act('save', 'Your changes are saved. The project waits among your tasks.')),
        button(isDraft ? 'Submit' : 'Submit again', () => act('submit', 'Your project is with its mentor.'), PRIMARY),
      ),
    ];
  });
}
