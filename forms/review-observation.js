// The form that accepts, redoes or discards a doubtful result of calibration.

import { answerButton, stickyBar } from './answer.js';
import { read } from './api.js';
import { optionFields } from './calibration-options.js';
import { drawChart } from './charts.js';
import { badge, card, element, fill, problem } from './dom.js';
import { amount, count } from './format.js';
import { Table } from './table.js';
import { Embedded } from './tasklist.js';

/**
 * @typedef {{label: string, object: string, tsysKelvin: number | null, exposureSeconds: number | null,
 *   noiseRatio: number | null, flaggedShare: number | null, doubts: string[]}} Spectrum
 * @typedef {{state: string, reason: string | null, inputs: string[], options: Record<string, string>,
 *   spectrumCount: number, spectra: Spectrum[], doubts: string[], losses: string[], skipped: string[],
 *   failedRedo: string | null}} Observation
 */

const GROUP = 'reviewers';
const MOST_LISTED = 6;
const FIGURE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** @param {ConstructorParameters<typeof Embedded>} host */
export async function open(...host) {
  const task = new Embedded(...host);
  const page = /** @type {HTMLElement} */ (task.form.querySelector('.trimtab-page'));
  try {
    const path = `/api/observations/${encodeURIComponent(await task.variable('observation'))}`;
    const [observation, { groups }] = await Promise.all([read(path), read('/api/me')]);
    const asking = { task, outcome: () => read(path).then(outcome) };
    const answers = groups.includes(GROUP)
      ? buttons(asking, await optionFields(observation.options))
      : [element('strong', {}, `Only members of the group ${GROUP} can answer this.`)];
    const plots = element('div');
    fill(page, ...summary(observation), figures(observation), plots, ...skipped(observation), stickyBar(...answers));
    await read(`${path}/charts`).then(
      (charts) => fill(plots, ...plotted(charts, observation)),
      (cause) => fill(plots, problem(cause)),
    );
  } catch (cause) {
    fill(page, 'The observation could not be loaded.', problem(cause));
  }
}

/** @param {Observation} observation */
function outcome({ state, reason }) {
  return state === 'doubtful' ? null : (reason ?? 'Someone else has asked for a redo.');
}

/** @param {Observation} observation */
function summary({ inputs, options, spectrumCount, spectra, doubts, losses, failedRedo }) {
  const objects = [...new Set(spectra.map(({ object }) => object))];
  const given = Object.entries(options).map(([name, value]) => `${name} ${value}`);
  const doubtful = spectra.filter((spectrum) => spectrum.doubts.length).length;
  return [
    failedRedo != null && problem(`The redo failed, so this is the earlier result. ${failedRedo}`),
    element(
      'div',
      { className: 'trimtab-cards' },
      card('Doubtful', `${doubtful} of ${spectrumCount}`, spectrumCount === 1 ? 'spectrum' : 'spectra'),
      losses.length > 0 && card('Lost', 'Some spectra', `${count(losses.length, 'cause')}, listed first below`),
      card('Observed', objects.join(', '), ...inputs),
      card('Options', given.length ? count(given.length, 'option') : 'Defaults', given.join(', ')),
    ),
    list('Doubts', doubts),
  ];
}

/** @param {Observation} observation */
function skipped({ skipped: all, losses }) {
  const reasons = all.filter((reason) => !losses.includes(reason));
  return reasons.length ? [element('strong', {}, 'Left out'), list('Left out', reasons)] : [];
}

/**
 * The first few lines, with the rest folded away.
 * @param {string} label
 * @param {string[]} lines
 */
function list(label, lines) {
  /** @param {string[]} some */
  const items = (some) => element('ul', { ariaLabel: label }, ...some.map((line) => element('li', {}, line)));
  const rest = lines.slice(MOST_LISTED);
  const more = rest.length > 0 && element('details', {}, element('summary', {}, `${rest.length} more`), items(rest));
  return element('div', { className: 'trimtab-findings' }, items(lines.slice(0, MOST_LISTED)), more);
}

/**
 * @param {import('./charts.js').Chart[]} charts
 * @param {Observation} observation
 */
function plotted(charts, { spectrumCount }) {
  const note = `${charts.length} of ${spectrumCount} spectra are plotted, the doubtful ones first.`;
  return [...charts.map((chart) => drawChart(chart, 170)), charts.length < spectrumCount && element('p', { className: 'trimtab-muted' }, note)];
}

/** @param {Observation} observation */
function figures({ spectra }) {
  /**
   * @param {string} heading
   * @param {(spectrum: Spectrum) => number | null} value
   * @param {(value: number) => string} written
   * @returns {import('./table.js').Column<Spectrum>}
   */
  const column = (heading, value, written) => ({
    heading,
    className: 'trimtab-number',
    sortBy: (spectrum) => value(spectrum) ?? Infinity,
    cell: (spectrum) => (value(spectrum) == null ? 'unknown' : written(Number(value(spectrum)))),
  });
  return new Table({
    label: 'Spectra',
    rows: spectra,
    pageSize: 10,
    columns: [
      { heading: 'Spectrum', cell: ({ label }) => label },
      column('Tsys', (one) => one.tsysKelvin, (kelvin) => `${FIGURE.format(kelvin)} K`),
      column('Exposure', (one) => one.exposureSeconds, (seconds) => `${FIGURE.format(seconds)} s`),
      column('Noise over expected', (one) => one.noiseRatio, FIGURE.format),
      column('Flagged', (one) => one.flaggedShare, (share) => amount(share, 'share')),
      { heading: 'Quality', sortBy: ({ doubts }) => doubts.length, cell: ({ doubts }) => (doubts.length ? badge('warning', 'doubtful') : badge('good', 'good')) },
    ],
  }).element;
}

/**
 * @param {import('./answer.js').Asking} asking
 * @param {HTMLElement} fields
 */
function buttons(asking, fields) {
  return [
    answerButton(asking, 'discard', 'Discard…', () => ({
      title: 'Discard the result?',
      consequences: ['Nothing is published.', 'The raw files stay as they are.'],
      action: 'Discard it',
      done: 'You discarded the result.',
      variables: {},
    })),
    answerButton(asking, 'redo', 'Redo…', () => ({
      title: 'Calibrate again with other options?',
      consequences: ['The new result replaces this one, and is checked like any other.', 'If the redo fails, this one comes back for review.'],
      action: 'Redo it',
      done: 'The observation is calibrated again.',
      fields,
      variables: {},
    })),
    answerButton(asking, 'accept', 'Accept…', () => ({
      title: 'Accept the result?',
      consequences: ['It is published as it is, with its quick look.', 'The ledger says that you accepted it.'],
      action: 'Accept it',
      done: 'You accepted the result.',
      variables: {},
    })),
  ];
}
