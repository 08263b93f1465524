// The Jobs page: what waits in the stored queues and why, what runs, and how the last ones ended.

import { read, write } from '../api.js';
import { button, element } from '../dom.js';
import { count, number } from '../format.js';
import { literal } from '../literal.js';
import { list } from './list.js';
import { Live } from './live.js';
import { confirmed, instanceLink, note, planLink, stateBadge, timeColumn } from './parts.js';

/**
 * @typedef {object} Job as /api/jobs gives it
 * @property {string} id
 * @property {string} cluster
 * @property {string} requester
 * @property {string} type
 * @property {number} size
 * @property {number} urgency
 * @property {string} state
 * @property {string | null} reason
 * @property {string | null} planId
 * @property {string | null} node
 * @property {string} arrivedAt
 * @property {string | null} endedAt
 * @property {number | null} exitCode
 * @property {number | null} seconds
 * @typedef {import('../table.js').Column<Job>} Column
 */

const PAGE = 10;
const MOST_OPEN = 1000;
const MOST_ENDED = 200;
const ENDED = 'succeeded,failed,rejected,cancelled,unknown';

/** @param {HTMLElement} node */
export function show(node) {
  document.title = 'Camunda Cockpit | Trimtab jobs';
  const live = new Live(node, 'trimtab-page');
  live.show(
    element('div', { className: 'trimtab-top' }, element('h1', {}, element('a', { href: '#/trimtab' }, 'Trimtab'), ' / Jobs')),
    open(live),
    ended(live),
    note(`The newest ${number(MOST_OPEN)} open and ${number(MOST_ENDED)} ended jobs of dispatch-job. Times are on each cluster’s clock.`),
  );
}

/** @param {Live} live */
function open(live) {
  /** @param {Job} job */
  function cancelButton(job) {
    const effect = `${nameOf(job)}, asked for by ${job.requester}, leaves the queue. If it runs, it is stopped.`;
    const cancel = async () => {
      await write('DELETE', `/api/runs/${encodeURIComponent(job.id)}`);
      return 'The job is cancelled.';
    };
    const ask = async () => (await confirmed(panel, { question: 'Cancel this job?', effect, verb: 'Cancel the job' })) && live.act(cancel);
    return Object.assign(button('Cancel', ask), { id: `cancel-${job.id}`, ariaLabel: `Cancel ${nameOf(job)}` });
  }

  const panel = list(live, () => read(`/api/jobs?state=open&limit=${MOST_OPEN}`), {
    label: 'Open jobs',
    empty: 'No job waits or runs. Start “Run a job” in Tasklist, or dispatch-job from a pipeline.',
    search: textOf,
    pageSize: PAGE,
    columns: [
      timeColumn('Arrived', (/** @type {Job} */ job) => job.arrivedAt),
      { heading: 'Job', cell: (job) => instanceLink(job.id, nameOf(job)) },
      ...whereAndHow(),
      { heading: 'Stop', className: 'trimtab-tight', cell: cancelButton },
    ],
  });
  return panel;
}

/** @param {Live} live */
function ended(live) {
  return list(live, () => read(`/api/jobs?state=${ENDED}&limit=${MOST_ENDED}`), {
    label: 'Ended jobs',
    empty: 'None has ended yet.',
    search: textOf,
    pageSize: PAGE,
    columns: [
      timeColumn('Ended', (/** @type {Job} */ job) => job.endedAt),
      { heading: 'Job', cell: (job) => (job.planId ? planLink(job.planId, nameOf(job)) : nameOf(job)) },
      ...whereAndHow(),
      { heading: 'Ran for', className: 'trimtab-tight', cell: ({ seconds }) => (seconds == null ? '' : count(seconds, 'second')) },
    ],
  });
}

/** @returns {Column[]} */
function whereAndHow() {
  const className = 'trimtab-tight';
  return [
    { heading: 'Where', className, sortBy: placeOf, cell: placeOf },
    { heading: 'Asked by', className, sortBy: (job) => job.requester, cell: (job) => job.requester },
    { heading: 'State', sortBy: (job) => job.state, cell: ({ state, reason }) => [stateBadge(state), ' ', reason && literal(reason)] },
  ];
}

/** @param {Job} job */
function nameOf({ type, size, urgency }) {
  return `${type} of size ${number(size)}${urgency ? `, urgency ${number(urgency)}` : ''}`;
}

/** @param {Job} job */
function placeOf({ cluster, node }) {
  return node ? `${cluster} / ${node}` : cluster;
}

/** @param {Job} job */
function textOf(job) {
  return [job.id, nameOf(job), placeOf(job), job.requester, job.state, job.reason].join(' ');
}
