// One project on the Projects page, as far as the caller may read it.

import { read, write } from '../api.js';
import { askFirst } from '../confirm.js';
import { badge, button, element, fill, problem } from '../dom.js';
import { downloads } from './attachments.js';
import { pathOf, readTasks, TASKLIST } from './model.js';
import { application, grant, history, note, part, prose, stateBadge, WHAT_IS_PUBLISHED } from './parts.js';

/** @typedef {import('./model.js').Project} Project */

/** @type {Record<string, string>} */
const TASKS = { 'edit-project': 'Edit it', 'report-results': 'Report its results', 'mentor-review': 'Open the review', 'body-review': 'Open the review' };

/** @param {string} id */
export async function detail(id) {
  const sheet = element('article', { className: 'trimtab-panel' });
  const draw = async () => {
    /** @type {[Project, Awaited<ReturnType<typeof readTasks>>]} */
    const [project, tasks] = await Promise.all([read(pathOf(id)), readTasks(id)]);
    const { title, state, showcased, waitingFor = [], results, attachments, mine } = project;
    const files = downloads(id, attachments.filter(({ isResult }) => !isResult));
    const links = tasks
      .filter(({ taskDefinitionKey: key }) => mine || key.endsWith('-review'))
      .map((task) => element('a', { className: 'trimtab-button trimtab-primary', href: `${TASKLIST}?task=${encodeURIComponent(task.id)}`, title: task.name }, TASKS[task.taskDefinitionKey]));
    fill(
      sheet,
      element('div', { className: 'trimtab-headline' }, element('h2', { dir: 'auto' }, title), showcased && badge('plain', 'In the showcase'), stateBadge(state), ...links, mine && results && publisher(project, sheet, draw)),
      waitingFor.length > 0 && note(`It waits for ${new Intl.ListFormat('en').format(waitingFor)}.`),
      application(project),
      files && part('Attachments', files),
      results && part('Results', prose(results.text), downloads(id, attachments.filter(({ isResult }) => isResult))),
      grant(project),
      history(project),
    );
  };
  await draw();
  return sheet;
}

/**
 * @param {Project} project
 * @param {HTMLElement} sheet
 * @param {() => Promise<void>} redraw
 */
function publisher({ id, showcased }, sheet, redraw) {
  const words = showcased
    ? { question: 'Take the results out of the showcase?', verb: 'Unpublish them' }
    : { question: 'Publish the results?', verb: 'Publish them', look: 'trimtab-primary' };
  const effect = showcased ? 'Only you, your reviewers and the operators can then read the project.' : WHAT_IS_PUBLISHED;
  return button(showcased ? 'Unpublish…' : 'Publish…', () => {
    const refusal = element('div');
    askFirst(sheet, words, [element('p', {}, effect), refusal], async () => {
      try {
        await write('PUT', `${pathOf(id)}/published`, { published: !showcased });
        await redraw();
        sheet.querySelector('button')?.focus();
      } catch (cause) {
        fill(refusal, problem(cause));
      }
    });
  });
}
