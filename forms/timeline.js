// Sun, price, load, battery and jobs on one axis of time, and where the energy comes from.

import { badge, element, fill } from './dom.js';
import { age, amount, count, number } from './format.js';
import { MARGINS, together } from './lanes.js';
import { literal } from './literal.js';
import { Table } from './table.js';

/**
 * @typedef {{target: string, start: number, end: number, atOnce: number, processors: number}} Bar
 * @typedef {import('./figures.js').Figure} Figure
 * @typedef {Omit<Figure, 'afterAll'> & {after: number}} Total
 * @typedef {{lanes: import('./charts.js').Chart[], jobs: Bar[], allJobs: number, totals: Total[]}} Content
 */

const PAGE = 10;
const FIRST_LANE = 170;
const OTHER_LANES = 105;

const CLOCK = new Intl.DateTimeFormat('en-GB', { weekday: 'short', hour: '2-digit', minute: '2-digit', timeZone: 'UTC' });
const KEY = 'A bar is a job’s expected run, and the line before it is the wait that the plan adds. Each slot is planned again.';

export class Timeline {
  #content;
  #numbers;
  #table;
  #span;
  #partial = element('p', { className: 'trimtab-shortfall', hidden: true }, 'The charts and totals count every action, those left out too.');
  /** @type {Set<number>} */
  #leftOut = new Set();

  /**
   * @param {Content} content
   * @param {{number: number, target: string}[]} actions
   */
  constructor(content, actions) {
    const { lanes, jobs, allJobs, totals } = content;
    const times = lanes[0].series[0].times ?? [];
    this.#content = content;
    this.#numbers = new Map(actions.map((action) => [action.target, action.number]));
    this.#span = { min: times[0], max: times[times.length - 1] };
    this.#table = new Table({
      label: 'Jobs over time',
      rows: jobs,
      pageSize: PAGE,
      empty: 'No job waits.',
      search: jobs.length > PAGE ? (job) => job.target : undefined,
      columns: [
        { heading: 'Job', sortBy: (job) => job.target, cell: (job) => literal(job.target) },
        { heading: 'When it runs', sortBy: (job) => -job.start, cell: (job) => this.#track(job) },
      ],
    });
    const charts = element('div');
    import('./charts.js').then(({ drawChart }) => {
      const lane = together((min, max) => this.#zoom(min, max));
      fill(charts, ...lanes.map((chart, index) => drawChart(chart, index ? OTHER_LANES : FIRST_LANE, [lane])));
    });
    const shown = jobs.length < allJobs ? ` These are the largest ${number(jobs.length)} of ${count(allJobs, 'job')}.` : '';
    this.element = element(
      'div',
      { className: 'trimtab-timeline' },
      element('h3', {}, 'Timeline, as expected when the plan was made'),
      this.#partial,
      charts,
      element('div', { className: 'trimtab-runs' }, this.#table.element),
      element('p', { className: 'trimtab-muted' }, KEY + shown),
      element('h3', {}, 'Energy over that time'),
      totalsTable(totals),
    );
    // With the charts' margins, the jobs' bars line up with them.
    this.element.style.setProperty('--left', `${MARGINS.left}px`);
    this.element.style.setProperty('--right', `${MARGINS.right}px`);
  }

  /** @param {Set<number>} leftOut the actions that do not count */
  show(leftOut) {
    this.#leftOut = leftOut;
    this.#partial.hidden = leftOut.size === 0;
    this.#table.setRows(this.#content.jobs);
  }

  /**
   * @param {number} min
   * @param {number} max
   */
  #zoom(min, max) {
    if (min === this.#span.min && max === this.#span.max) return;
    this.#span = { min, max };
    this.show(this.#leftOut);
  }

  /** @param {Bar} job */
  #track({ target, start, end, atOnce, processors }) {
    const out = this.#leftOut.has(this.#numbers.get(target) ?? 0);
    const from = out ? atOnce : start;
    const to = from + end - start;
    const later = from - atOnce >= 60 ? `, ${age(from - atOnce)} later` : '';
    return [
      element('div', { className: 'trimtab-track' }, this.#piece('trimtab-wait', atOnce, from), this.#piece('trimtab-run', from, to)),
      element('small', { className: 'trimtab-muted' }, `${CLOCK.format(1000 * from)} UTC${later}, on ${count(processors, 'processor')} `),
      out && badge('plain', 'left out'),
    ];
  }

  /**
   * @param {string} className
   * @param {number} from
   * @param {number} to
   */
  #piece(className, from, to) {
    const { min, max } = this.#span;
    const piece = element('div', { className });
    Object.assign(piece.style, { left: `${(100 * (from - min)) / (max - min)}%`, width: `${(100 * Math.max(0, to - from)) / (max - min)}%` });
    return piece;
  }
}

/** @param {Total[]} totals */
function totalsTable(totals) {
  const className = 'trimtab-number';
  return new Table({
    label: 'Energy',
    rows: totals,
    columns: [
      { heading: 'What', cell: ({ what, meaning }) => [what, ' ', element('small', { className: 'trimtab-muted' }, meaning)] },
      { heading: 'At once', className, cell: ({ before, unit }) => amount(before, unit) },
      { heading: 'Planned', className, cell: ({ after, unit }) => element('strong', {}, amount(after, unit)) },
    ],
  }).element;
}
