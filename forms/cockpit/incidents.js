// The steps that wait for an operator, each with its whole message.

import { ENGINE, read, write } from '../api.js';
import { button } from '../dom.js';
import { Table } from '../table.js';
import { instanceLink, section, timeColumn } from './parts.js';

/**
 * @typedef {object} Incident
 * @property {string} raisedAt
 * @property {string} process
 * @property {string} instanceId
 * @property {string | null} planId
 * @property {string | null} jobId
 * @property {string | null} externalTaskId
 * @property {string} message
 */

/** @returns {Promise<Incident[]>} */
export function readIncidents() {
  return read('/api/incidents?limit=1000');
}

/**
 * It is hidden while there are none.
 * @param {import('./live.js').Live} live
 * @param {(incident: Incident) => boolean} [belongs]
 */
export function incidents(live, belongs = () => true) {
  /** @param {Incident} incident */
  function retryButton({ jobId, externalTaskId, process, instanceId }) {
    const retry = async () => {
      await write('PUT', `${ENGINE}/${jobId ? `job/${jobId}` : `external-task/${externalTaskId}`}/retries`, { retries: 1 });
      return 'The step is tried again. If it fails, its incident comes back.';
    };
    return Object.assign(button('Retry', () => live.act(retry)), { id: `retry-${instanceId}`, ariaLabel: `Retry: ${process}` });
  }

  /** @type {Table<Incident>} */
  const table = new Table({
    label: 'Open incidents',
    rows: [],
    pageSize: 5,
    columns: [
      timeColumn('Since', (incident) => incident.raisedAt),
      { heading: 'Process', className: 'trimtab-tight', cell: (one) => instanceLink(one.instanceId, one.process) },
      { heading: 'What failed, and what to do', cell: (incident) => incident.message },
      { heading: 'Step', cell: (incident) => (incident.jobId ?? incident.externalTaskId) && retryButton(incident) },
    ],
  });
  const panel = Object.assign(section('Open incidents', table.element), { className: 'trimtab-alarm', hidden: true });
  live.follow(
    async () => (await readIncidents()).filter(belongs),
    (rows) => {
      table.setRows(rows);
      panel.hidden = !rows.length;
    },
  );
  return panel;
}
