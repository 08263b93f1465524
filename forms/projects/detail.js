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

/** In these states the applicant has no task, and so no form to cancel in. */
const UNDER_WAY = ['with-mentor', 'in-review', 'approved', 'active'];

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
    const change = results ? publishing(project) : UNDER_WAY.includes(state) && cancelling(project);
    fill(
      sheet,
      element('div', { className: 'trimtab-headline' }, element('h2', { dir: 'auto' }, title), showcased && badge('plain', 'In the showcase'), stateBadge(state), ...links, mine && change && changeButton(change, sheet, draw)),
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
 * @typedef {object} Change
 * @property {string} label
 * @property {Parameters<typeof askFirst>[1]} words
 * @property {string} effect
 * @property {() => Promise<unknown>} make
 */

/**
 * @param {Project} project
 * @returns {Change}
 */
function publishing({ id, showcased }) {
  const make = () => write('PUT', `${pathOf(id)}/published`, { published: !showcased });
  if (!showcased) return { label: 'Publish…', words: { question: 'Publish the results?', verb: 'Publish them', look: 'trimtab-primary' }, effect: WHAT_IS_PUBLISHED, make };
  const words = { question: 'Take the results out of the showcase?', verb: 'Unpublish them' };
  return { label: 'Unpublish…', words, effect: 'Only you, your reviewers and the operators can then read the project.', make };
}

/**
 * @param {Project} project
 * @returns {Change}
 */
function cancelling({ id, grant: given }) {
  return {
    label: 'Cancel the project…',
    words: { question: 'Cancel the project?', verb: 'Cancel it', way: 'Back' },
    effect: given
      ? 'It ends without results, and an approver is asked to withdraw its quota. Nothing in its namespace is deleted.'
      : 'Its reviews end, and it cannot be submitted again. Those who were asked to review it can still read it.',
    make: () => write('DELETE', `/api/runs/${encodeURIComponent(id)}`),
  };
}

/**
 * @param {Change} change
 * @param {HTMLElement} sheet
 * @param {() => Promise<void>} redraw
 */
function changeButton({ label, words, effect, make }, sheet, redraw) {
  return button(label, () => {
    const refusal = element('div');
    askFirst(sheet, words, [element('p', {}, effect), refusal], async () => {
      try {
        await make();
        await redraw();
        sheet.querySelector('button')?.focus();
      } catch (cause) {
        fill(refusal, problem(cause));
      }
    });
  });
}
