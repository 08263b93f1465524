// The form that applies for a project.

import { ENGINE } from '../api.js';
import { button, element } from '../dom.js';
import { send } from '../tasklist.js';
import { Attachments } from './attachments.js';
import { applicationFields, isReady, typed } from './fields.js';
import { readChoices, readTasks } from './model.js';
import { PRIMARY, ProjectForm } from './task.js';

/** @param {ConstructorParameters<typeof ProjectForm>} host */
export async function open(...host) {
  const start = new ProjectForm(...host);
  await start.show(async () => {
    const choices = await readChoices();
    const files = new Attachments('Attachments', choices.mostAttachmentBytes);
    const apply = applying(start, files);
    /**
     * @param {'save' | 'submit'} decision
     * @param {string} done
     */
    const act = (decision, done) => isReady(start.form, decision) && start.attempt(() => apply(decision), done);
    return [
      element('p', {}, 'Asks for a share of a cluster. Your mentor reviews it first, and then the reviewing bodies. Only you can open a draft.'),
      element('div', { className: 'trimtab-fields' }, ...applicationFields(choices), files.element),
      start.bar(
        button('Save as draft', () => act('save', 'Your draft is saved. It waits among your tasks.')),
        button('Submit', () => act('submit', 'Your project is with its mentor.'), PRIMARY),
      ),
    ];
  });
  start.form.querySelector('input')?.focus();
}

/**
 * Files need a project to go to, so with them it begins as a draft. After a refusal the next try goes
 * on with that draft, and makes no second one.
 * @param {ProjectForm} start
 * @param {Attachments} files
 */
function applying(start, files) {
  /** @type {{id: string} | undefined} */
  let draft;
  /** @param {'save' | 'submit'} decision */
  return async (decision) => {
    const values = typed(start.form);
    if (!draft && !files.areWaiting) return start.submit({ ...values, decision });
    const { id } = (draft ??= await send(`${start.path}/start`, { ...values, decision: 'save' }));
    try {
      await files.storeIn(id);
      const [task] = await readTasks(id);
      await send(`${ENGINE}/task/${encodeURIComponent(task.id)}/complete`, { ...values, decision });
    } catch (cause) {
      throw new Error(`${/** @type {Error} */ (cause).message} The project is kept as a draft.`, { cause });
    }
    start.close(draft);
  };
}
