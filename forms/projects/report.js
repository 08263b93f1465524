// The form that reports a project's results, and may publish them.

import { button, element } from '../dom.js';
import { Attachments } from './attachments.js';
import { labelled, longText } from './fields.js';
import { readChoices } from './model.js';
import { application, grant, period, WHAT_IS_PUBLISHED } from './parts.js';
import { PRIMARY, ProjectForm } from './task.js';

/** @param {ConstructorParameters<typeof ProjectForm>} host */
export function open(...host) {
  const task = new ProjectForm(...host);
  return task.show(async () => {
    const [project, choices] = await Promise.all([task.project(), readChoices()]);
    if (!project.mine) return [application(project), grant(project), task.bar(element('strong', {}, 'Only its applicant can report on this.'))];
    const results = longText({ name: 'results', rows: 7 });
    const publish = element('input', { type: 'checkbox' });
    const files = new Attachments('Files', choices.mostAttachmentBytes, project.id, project.attachments.filter(({ isResult }) => isResult));
    const report = async () => {
      await files.storeIn(project.id);
      await task.submit({ results: results.value, publish: String(publish.checked) });
    };
    return [
      element('p', {}, `Your project (${period(project)}) has ended. Its quota is withdrawn once an approver agrees, but nothing of yours is deleted.`),
      element(
        'div',
        { className: 'trimtab-fields' },
        labelled('Results', results, 'trimtab-whole', 'What you did and found, in up to 2,000 characters. Attach anything longer.'),
        files.element,
        element('label', { className: 'trimtab-whole' }, publish, 'Publish in the showcase', element('small', {}, `${WHAT_IS_PUBLISHED} You can change this later on the Projects page.`)),
      ),
      grant(project),
      task.bar(button('Report…', () => results.reportValidity() && task.confirm(words(publish.checked), report), PRIMARY)),
    ];
  });
}

/** @param {boolean} publishes */
function words(publishes) {
  const audience = publishes ? WHAT_IS_PUBLISHED : 'Only you, your reviewers and the operators can read them.';
  return {
    question: publishes ? 'Report and publish the results?' : 'Report the results?',
    effect: `${audience} The text and the files cannot be changed afterwards.`,
    verb: publishes ? 'Report and publish' : 'Report them',
    done: publishes ? 'Your results are in the showcase.' : 'You reported your results.',
  };
}
