// The tabs Search and Showcase: the projects that were found, with the words that matched marked.

import { badge, element } from '../dom.js';
import { downloads } from './attachments.js';
import { PROJECTS } from './model.js';
import { note, period, prose, stateBadge } from './parts.js';
import { addressOf, readPage } from './view.js';

/**
 * @typedef {import('./view.js').View} View
 * @typedef {import('./model.js').Hit} Hit
 * @typedef {import('./model.js').Exhibit} Exhibit
 */

/** @type {import('./page.js').Tab} */
export const search = {
  label: 'Search',
  conditions: ['q', 'state', 'field', 'mentor', 'from', 'to', 'mine'],
  async draw(view) {
    const { rows, pager } = await readPage(PROJECTS, view, this.conditions);
    if (!rows.length) return [nothing(view, this.conditions, 'There is no project that you may read yet. To apply for one, choose Start process in Tasklist.'), pager];
    return [element('ol', { className: 'trimtab-hits', ariaLabel: 'Projects' }, ...rows.map((/** @type {Hit} */ row) => hit(row, view))), pager];
  },
};

/** @type {import('./page.js').Tab} */
export const showcase = {
  label: 'Showcase',
  conditions: ['q', 'field'],
  async draw(view) {
    const { rows, pager } = await readPage(`${PROJECTS}/showcase`, view, this.conditions);
    if (!rows.length) return [nothing(view, this.conditions, 'Nobody has published results yet.'), pager];
    return [element('ol', { className: 'trimtab-hits trimtab-exhibits', ariaLabel: 'Exhibits' }, ...rows.map((/** @type {Exhibit} */ row) => exhibit(row, view))), pager];
  },
};

/**
 * @param {View} view
 * @param {string[]} names
 * @param {string} noneAtAll
 */
function nothing(view, names, noneAtAll) {
  const isNarrowed = [...names, 'page'].some((name) => view[name]);
  return Object.assign(note(isNarrowed ? 'No project matches. Try other words, written in full, or fewer conditions.' : noneAtAll), { role: 'status' });
}

/** @param {import('./model.js').Highlight} highlight */
function marked({ parts }) {
  return parts.map(({ text, match }) => (match ? element('mark', {}, text) : text));
}

/**
 * The passage of a field that matched, or else its plain text.
 * @param {Hit | Exhibit} project
 * @param {string} name
 * @param {string} text
 */
function passage({ highlights }, name, text) {
  const found = highlights.find(({ field }) => field === name);
  return found ? marked(found) : [text];
}

/**
 * The matches in the fields that are not shown anyway.
 * @param {Hit | Exhibit} project
 * @param {string[]} shown
 */
function otherMatches({ highlights }, shown) {
  return highlights
    .filter(({ field }) => !shown.includes(field))
    .map((found) => element('p', { className: 'trimtab-match' }, element('span', { className: 'trimtab-muted' }, `In the ${found.field}: `), ...marked(found)));
}

/**
 * @param {Hit | Exhibit} project
 * @param {View} view
 */
function heading(project, view) {
  return element('h2', {}, element('a', { href: addressOf({ ...view, id: project.id }), dir: 'auto' }, ...passage(project, 'title', project.title)));
}

/**
 * @param {Hit | Exhibit} project
 * @param {(string | undefined)[]} people
 */
function byline(project, ...people) {
  return note(...passage(project, 'field', project.field || 'No field yet'), ...[period(project), ...people].filter(Boolean).map((fact) => ` · ${fact}`));
}

/**
 * @param {Hit} project
 * @param {View} view
 */
function hit(project, view) {
  const { state, showcased, applicant, mentor, summary } = project;
  return element(
    'li',
    {},
    element('div', { className: 'trimtab-headline' }, heading(project, view), showcased && badge('plain', 'In the showcase'), stateBadge(state)),
    byline(project, applicant && `Applicant: ${applicant}`, mentor && `Mentor: ${mentor}`),
    prose(...passage(project, 'summary', summary)),
    ...otherMatches(project, ['title', 'summary', 'field']),
  );
}

/**
 * @param {Exhibit} project
 * @param {View} view
 */
function exhibit(project, view) {
  return element(
    'li',
    {},
    heading(project, view),
    byline(project),
    project.team.length > 0 && note('Team: ', ...passage(project, 'team', project.team.join(', '))),
    prose(...passage(project, 'summary', project.summary)),
    element('h3', {}, 'Results'),
    prose(...passage(project, 'results', project.results)),
    downloads(project.id, project.attachments),
    ...otherMatches(project, ['title', 'summary', 'field', 'team', 'results']),
  );
}
