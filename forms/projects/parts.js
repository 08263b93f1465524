// The parts of a project that its forms and the Projects page share.

import { badge, card, element } from '../dom.js';
import { amount, number, time } from '../format.js';
import { Table } from '../table.js';
import { RESOURCES, STATES } from './model.js';

/**
 * @typedef {import('../dom.js').Child} Child
 * @typedef {import('./model.js').Project} Project
 * @typedef {import('./model.js').Event} Event
 * @typedef {import('./model.js').Share} Share
 */

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** @type {Record<string, [Parameters<typeof badge>[0], string]>} */
const EVENTS = {
  submitted: ['plain', 'Submitted'],
  endorsed: ['good', 'Approved'],
  returned: ['warning', 'Returned'],
  rejected: ['bad', 'Rejected'],
  approved: ['good', 'Passed all reviews'],
  granted: ['good', 'Share granted'],
  withdrawn: ['plain', 'Share withdrawn'],
  reported: ['plain', 'Results reported'],
  cancelled: ['plain', 'Cancelled'],
};

/** @param {string} state */
export function stateBadge(state) {
  return badge(STATES[state]?.tone ?? 'plain', STATES[state]?.label ?? state);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function part(title, ...children) {
  return element('section', { ariaLabel: title }, element('h3', {}, title), ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return element('p', { className: 'trimtab-muted' }, ...children);
}

/**
 * What someone wrote, with their line breaks.
 * @param {Child[]} text
 */
export function prose(...text) {
  return element('p', { className: 'trimtab-prose', dir: 'auto' }, ...text);
}

/** @param {import('./model.js').Outline} project */
export function period({ start, end }) {
  return start && end ? DAY.formatRange(new Date(start), new Date(end)) : 'No dates yet';
}

/**
 * @param {number} share of the full width
 * @param {boolean} [isOver]
 */
export function bar(share, isOver = share > 1) {
  const filled = element('div', { className: isOver ? 'trimtab-over' : 'trimtab-after' });
  filled.style.width = `${100 * Math.min(1, share || 0)}%`;
  return element('div', { className: 'trimtab-bar' }, filled);
}

/**
 * The application, as far as the caller may read it.
 * @param {Project} project
 */
export function application(project) {
  const { field, team, applicant, mentor, wanted, cluster, summary } = project;
  return element(
    'div',
    {},
    element(
      'div',
      { className: 'trimtab-cards' },
      card('Field', field || 'None yet', period(project)),
      applicant ? card('Applicant', applicant, !!mentor && `Mentor: ${mentor}`) : null,
      wanted && card('Wanted', `${number(wanted.cores)} cores, ${number(wanted.memoryGib)} GiB`, `${number(wanted.coreHours)} core-hours${cluster ? ` on ${cluster}` : ''}`),
    ),
    part('Summary', prose(summary)),
    team.length > 0 && part('Team', prose(team.join(', '))),
  );
}

/** @param {Event} event */
function author({ by, stage }) {
  return [by && `by ${by}`, stage && stage !== by && `(${stage})`].filter(Boolean).join(' ');
}

/** @param {Project} project */
export function history({ history: events = [] }) {
  const lines = events.map((event) =>
    element(
      'li',
      {},
      element('time', { dateTime: event.at, className: 'trimtab-muted' }, time(event.at)),
      element('div', {}, badge(...(EVENTS[event.kind] ?? ['plain', event.kind])), ` ${author(event)}`, !!event.comment && prose(event.comment)),
    ),
  );
  return lines.length > 0 && part('History', element('ol', { className: 'trimtab-history' }, ...lines));
}

/**
 * Why the project was last returned, if it ever was.
 * @param {Project} project
 */
export function lastReturn({ history: events = [] }) {
  const event = events.findLast(({ kind }) => kind === 'returned');
  if (!event) return null;
  const heading = element('strong', {}, `Returned ${author(event)} on ${time(event.at)}`);
  return element('div', { className: 'trimtab-returned', role: 'note' }, heading, prose(event.comment));
}

/** @param {{granted: Share, used: Share}} shares */
export function grantedAndUsed({ granted, used }) {
  /** @param {keyof Share} name */
  const share = (name) => used[name] / granted[name];
  return new Table({
    label: 'Granted and used',
    rows: RESOURCES,
    columns: [
      { heading: 'Resource', cell: ({ label }) => label },
      { heading: 'Granted', className: 'trimtab-number', cell: ({ name }) => number(granted[name]) },
      { heading: 'Used', className: 'trimtab-number', cell: ({ name }) => number(used[name]) },
      { heading: 'Share used', className: 'trimtab-gauge', cell: ({ name }) => granted[name] > 0 && [amount(share(name), 'share'), bar(share(name))] },
    ],
  }).element;
}

/** @param {Project} project */
export function grant({ grant: given, cluster }) {
  if (!given) return null;
  return part('Share', grantedAndUsed(given), note(`Namespace ${given.namespace} on ${cluster}. Cores and memory count at their peak.`));
}

export const WHAT_IS_PUBLISHED =
  'Everyone with a login can then find and read the title, summary, field, team and dates, the results and their files. ' +
  'The reviews, the mentor, the resources and the attachments of the application stay private.';
