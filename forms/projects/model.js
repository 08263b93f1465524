// Projects as /api gives them, and where they are.

import { ENGINE, read } from '../api.js';

/**
 * @typedef {{cores: number, memoryGib: number, coreHours: number}} Share
 * @typedef {{id: string, name: string, bytes: number, isResult: boolean}} Attachment
 * @typedef {{at: string, kind: string, by: string, stage: string, comment: string}} Event
 * @typedef {{field: string, parts: {text: string, match: boolean}[]}} Highlight
 * @typedef {{me: string, mentors: {id: string, name: string}[], clusters: string[], fields: string[],
 *   mostAttachmentBytes: number}} Choices
 * @typedef {{id: string, title: string, summary: string, field: string, team: string[], start: string | null,
 *   end: string | null}} Outline what everyone who finds a project sees of it
 * @typedef {Outline & {state: string, showcased: boolean, applicant?: string, mentor?: string, highlights: Highlight[]}} Hit
 * @typedef {Outline & {results: string, attachments: Attachment[], highlights: Highlight[]}} Exhibit
 * @typedef {Outline & {state: string, showcased: boolean, attachments: Attachment[],
 *   results: {text: string, published: boolean} | null} & Partial<Inside>} Project
 * @typedef {{applicant: string, mentor: string, cluster: string, wanted: Share, mine: boolean, waitingFor: string[],
 *   history: Event[], grant: {namespace: string, granted: Share, used: Share} | null}} Inside what only its readers get
 */

export const PROJECTS = '/api/projects';
export const TASKLIST = '/camunda/app/tasklist/default/#/';

/** @type {Record<string, {label: string, tone: 'good' | 'warning' | 'bad' | 'plain'}>} */
export const STATES = {
  draft: { label: 'Draft', tone: 'plain' },
  'with-mentor': { label: 'With mentor', tone: 'plain' },
  'in-review': { label: 'In review', tone: 'plain' },
  returned: { label: 'Returned', tone: 'warning' },
  rejected: { label: 'Rejected', tone: 'bad' },
  approved: { label: 'Approved', tone: 'good' },
  active: { label: 'Active', tone: 'good' },
  'awaiting-results': { label: 'Awaiting results', tone: 'warning' },
  finished: { label: 'Finished', tone: 'good' },
  cancelled: { label: 'Cancelled', tone: 'plain' },
};

/** @type {{name: keyof Share, label: string}[]} */
export const RESOURCES = [
  { name: 'cores', label: 'Cores' },
  { name: 'memoryGib', label: 'Memory in GiB' },
  { name: 'coreHours', label: 'Core-hours' },
];

/** @param {string} id */
export function pathOf(id) {
  return `${PROJECTS}/${encodeURIComponent(id)}`;
}

/** @returns {Promise<Choices>} */
export function readChoices() {
  return read(`${PROJECTS}/choices`);
}

/**
 * The open tasks that the caller can see.
 * @param {string} id
 * @returns {Promise<{id: string, name: string, taskDefinitionKey: string}[]>}
 */
export function readTasks(id) {
  return read(`${ENGINE}/task?${new URLSearchParams({ processInstanceId: id })}`);
}
