// Promised against realised savings: where each figure stands, and how it got there.

import { read } from '../api.js';
import { drawChart } from '../charts.js';
import { card, element, fill } from '../dom.js';
import { amount, measuresCost } from '../format.js';
import { Choice, note, section } from './parts.js';

/**
 * @typedef {object} Figure
 * @property {string} what
 * @property {string} unit
 * @property {string} baseline
 * @property {number} promised
 * @property {number} realised
 * @property {number} measured
 * @property {number} modelled
 * @property {{from: string, promised: number, realised: number}} mean
 * @property {number[]} promisedSeries
 * @property {number[]} realisedSeries
 */

/** @typedef {{period: string, stepSeconds: number, until: string, figures: Figure[]}} Savings */

const PERIODS = { '': 'Since the first plan', hour: 'Last hour', day: 'Last 24 hours', month: 'Last 30 days', all: 'Day by day' };
const CHART_HEIGHT = 150;
const DRAWING_MILLIS = 200;

/**
 * Sums of thousands of plans leave a residue where they cancel out.
 * @param {number} value
 */
const rounded = (value) => Math.round(value * 1e6) / 1e6;

/**
 * @param {number} value
 * @param {Figure} figure
 */
const shown = (value, { unit }) => amount(rounded(value), unit);

/**
 * @param {number} value
 * @param {Figure} figure
 */
function verb(value, figure) {
  const [gained, lost] = measuresCost(figure) ? ['lowered', 'raised'] : ['freed', 'taken'];
  return rounded(value) < 0 ? lost : gained;
}

/** @param {Figure} figure */
function basisOf(figure) {
  if (!rounded(figure.modelled)) return 'measured';
  if (!rounded(figure.measured)) return 'modelled';
  return `${shown(figure.measured, figure)} measured, ${shown(figure.modelled, figure)} modelled`;
}

/**
 * @param {Figure} figure
 * @param {string[]} notes
 */
export function savingCard(figure, ...notes) {
  const known = rounded(figure.measured) || rounded(figure.modelled);
  return card(
    `${figure.what[0].toUpperCase()}${figure.what.slice(1)} ${verb(figure.realised, figure)} so far`,
    shown(Math.abs(figure.realised), figure) + (known ? ` (${basisOf(figure)})` : ''),
    `Promised: ${shown(Math.abs(figure.promised), figure)} ${verb(figure.promised, figure)} (modelled). Against ${figure.baseline}.`,
    ...notes,
  );
}

/**
 * @param {Figure} figure
 * @param {Savings} savings
 */
function figurePanel(figure, { stepSeconds, until }) {
  const start = Date.parse(figure.mean.from) / 1000;
  const times = [...figure.realisedSeries.map((_, index) => start + index * stepSeconds), Date.parse(until) / 1000];
  /** @type {(label: string, levels: number[]) => import('../charts.js').Series} */
  const series = (label, levels) => ({ label, shape: 'steps', times, values: levels.map(rounded) });
  const chart = {
    title: measuresCost(figure) ? `Cut in ${figure.what} over time` : `Freed ${figure.what} over time`,
    unit: figure.unit,
    series: [
      series('Realised', [...figure.realisedSeries, figure.realised]),
      series('Promised', [...figure.promisedSeries, figure.promised]),
    ],
  };
  const mean = `Mean over the chart: ${shown(figure.mean.realised, figure)} realised, ${shown(figure.mean.promised, figure)} promised.`;
  return element('div', {}, savingCard(figure, mean), drawChart(chart, CHART_HEIGHT));
}

/**
 * @param {import('./live.js').Live} live
 * @param {Choice} cluster
 */
export function savings(live, cluster) {
  const period = new Choice('Period', PERIODS, () => update());
  const stage = element('div', { className: 'trimtab-stage' });
  const query = () => new URLSearchParams({ cluster: cluster.select.value, period: period.select.value }).toString();
  /** @type {{query: string, savings: Savings} | undefined} */
  let last;

  /** A new chart would take the zoom and the cursor from someone who is reading this one. */
  async function load() {
    const asked = query();
    if (last?.query === asked && stage.querySelector('figure:is(:hover, :focus-within)')) return last.savings;
    last = { query: asked, savings: await read(`/api/savings?${asked}`) };
    return last.savings;
  }

  /** @param {Savings} savings */
  function draw(savings) {
    if (!savings.figures.length) {
      fill(stage, note('Nothing yet. Savings appear when an approved plan has ended.'));
      return;
    }
    // The old charts stay on top until the new ones are drawn, so that nothing flickers.
    const old = [...stage.children];
    stage.prepend(element('div', { className: 'trimtab-figures' }, ...savings.figures.map((one) => figurePanel(one, savings))));
    setTimeout(() => old.forEach((panel) => panel.remove()), DRAWING_MILLIS);
  }

  const update = live.follow(load, draw);
  cluster.select.addEventListener('change', update);
  return section(
    'Savings',
    element('div', { className: 'trimtab-corner' }, period.select),
    stage,
    note('Running sums over the changes that were made: growth and reverts subtract, and an undone change realises nothing.'),
  );
}
