// The trained models, and how they did in their backtests.

import { read } from '../api.js';
import { badge } from '../dom.js';
import { amount, count, number, time } from '../format.js';
import { list } from './list.js';
import { note } from './parts.js';

/** @typedef {import('./live.js').Live} Live */
/** @typedef {{error: number, coverage: number, forecasts: number}} Backtest */
/** @typedef {{cluster: string, name: string, version: number, backtest: Backtest | null, trainedAt: string | null}} Model */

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
