// The overview's plain lists: rollbacks, standing approvals, connectors and forecasts.

import { read, write } from '../api.js';
import { badge, button } from '../dom.js';
import { amount, count, number, time } from '../format.js';
import { Table } from '../table.js';
import { confirmed, note, planLink, section, stateBadge, timeColumn } from './parts.js';

/** @typedef {import('./live.js').Live} Live */
/** @typedef {{recordedAt: string, cluster: string, planId: string, target: string, how: string, why: string}} Rollback */
/** @typedef {{id: string, state: string, terms: string, requester: string, approver: string | null, reason: string | null}} Standing */
/** @typedef {{cluster: string | null, connector: string, healthy: boolean, detail: string, dataAgeSeconds: number | null}} Connector */
/** @typedef {{error: number, coverage: number, forecasts: number}} Backtest */
/** @typedef {{cluster: string, name: string, version: number, backtest: Backtest | null, trainedAt: string | null}} Model */

/**
 * @template Row
 * @param {Live} live
 * @param {() => Promise<Row[]>} load
 * @param {Omit<import('../table.js').TableOptions<Row>, 'rows'>} options
 */
function list(live, load, options) {
  const table = new Table({ pageSize: 5, ...options, rows: [] });
  table.element.hidden = true;
  live.follow(load, (rows) => {
    table.setRows(rows);
    table.element.hidden = false;
  });
  return section(options.label, table.element);
}

/** @param {Live} live */
export function rollbacks(live) {
  return list(live, /** @returns {Promise<Rollback[]>} */ () => read('/api/rollbacks'), {
    label: 'Latest rollbacks',
    empty: 'Nothing has been undone or reverted.',
    columns: [
      timeColumn('When', (rollback) => rollback.recordedAt),
      { heading: 'Target', cell: ({ planId, target, cluster }) => planLink(planId, `${target} in ${cluster}`) },
      { heading: 'How', cell: (rollback) => stateBadge(rollback.how) },
      { heading: 'Why', cell: (rollback) => rollback.why },
    ],
  });
}

/** @param {Live} live */
export function standingApprovals(live) {
  /** @param {Standing} standing */
  function revokeButton({ id, terms }) {
    const effect = `${terms} Once it is revoked, no more actions start under it. A new one needs an approver.`;
    const revoke = async () => {
      await write('DELETE', `/api/standing-approvals/${encodeURIComponent(id)}`);
      return 'The standing approval is revoked.';
    };
    const ask = async () =>
      (await confirmed(panel, { question: 'Revoke this standing approval?', effect, verb: 'Revoke' })) && live.act(revoke);
    return Object.assign(button('Revoke', ask), { id: `revoke-${id}`, ariaLabel: `Revoke: ${terms}` });
  }

  /** Those in force come first, however old. */
  async function load() {
    /** @type {Standing[]} */
    const all = await read('/api/standing-approvals?limit=1000');
    return all.sort((a, b) => Number(b.state === 'granted') - Number(a.state === 'granted'));
  }

  const panel = list(live, load, {
    label: 'Standing approvals',
    empty: 'There are none, so every plan waits for a person.',
    columns: [
      { heading: 'Terms', cell: (standing) => [standing.terms, standing.reason && note(standing.reason)] },
      { heading: 'Asked by', className: 'trimtab-tight', cell: (standing) => standing.requester },
      { heading: 'Answered by', className: 'trimtab-tight', cell: (standing) => standing.approver },
      {
        heading: 'State',
        className: 'trimtab-tight',
        cell: (standing) => [stateBadge(standing.state), ' ', standing.state === 'granted' && revokeButton(standing)],
      },
    ],
  });
  return panel;
}

/** @param {number} seconds */
function age(seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes < 120 ? count(minutes, 'minute') : count(Math.floor(minutes / 60), 'hour');
}

/** @param {Live} live */
export function connectors(live) {
  async function load() {
    /** @type {Connector[]} */
    const all = await read('/api/connectors');
    return all.sort((a, b) => Number(a.healthy) - Number(b.healthy));
  }

  return list(live, load, {
    label: 'Connectors',
    empty: 'There are none. Name a cluster under trimtab.clusters in the settings.',
    columns: [
      {
        heading: 'Connector',
        className: 'trimtab-tight',
        cell: ({ cluster, connector }) => (cluster ? `${cluster}: ${connector}` : connector),
      },
      { heading: 'Health', cell: ({ healthy }) => (healthy ? badge('good', 'up') : badge('bad', 'down')) },
      {
        heading: 'Age of data',
        className: 'trimtab-tight',
        cell: ({ dataAgeSeconds }) => (dataAgeSeconds == null ? '–' : age(dataAgeSeconds)),
      },
      { heading: 'Detail', cell: (connector) => connector.detail },
    ],
  });
}

/** @param {Backtest | null} backtest */
function verdict(backtest) {
  if (!backtest) return 'Not trained yet; plans use smoothing.';
  const gain = Math.round(100 * (1 - backtest.error));
  const words = gain ? `${Math.abs(gain)}% ${gain > 0 ? 'smaller' : 'larger'}` : 'the same';
  return [`${number(backtest.error)} `, badge(gain > 0 ? 'good' : 'warning', words)];
}

/** @param {Model} model */
function evidence({ backtest, trainedAt }) {
  if (!backtest || !trainedAt) return null;
  const covered = amount(backtest.coverage, 'share');
  return `${count(backtest.forecasts, 'forecast')} up to ${time(trainedAt)}, cluster time; ${covered} under the 95% line`;
}

/** @param {Live} live */
export function forecasts(live) {
  const panel = list(live, /** @returns {Promise<Model[]>} */ () => read('/api/models?limit=1000'), {
    label: 'Forecasts',
    empty: 'No plan has asked for a trained model yet.',
    columns: [
      {
        heading: 'Model',
        className: 'trimtab-tight',
        cell: ({ cluster, name, version }) => `${cluster}: ${name}${version ? ` (version ${version})` : ''}`,
      },
      { heading: 'Error against the last value', cell: (model) => verdict(model.backtest) },
      { heading: 'Backtest', cell: evidence },
    ],
  });
  panel.append(note('On samples that the model had not seen. Repeating the last value scores 1, and lower is better.'));
  return panel;
}
