// What a plan shows as a whole, whatever its kind: figures, what it cannot do, facts, files, hosts and time.

import { badge, element, fill } from './dom.js';
import { figureCard, figureSentence } from './figures.js';
import { count, number } from './format.js';
import { HostList } from './hosts.js';
import { literal, numbered } from './literal.js';
import { skipTable } from './skipped.js';
import { Timeline } from './timeline.js';
import { WattList } from './watts.js';

/**
 * @typedef {{title: string, actions: number[], rows: {label: string, values: string[]}[]}} Facts
 * @typedef {{number: number, name: string, digest: string, text: string, actions: number[]}} Attachment
 * @typedef {{heading: string, targets: import('./skipped.js').Skip[], unnamed: number}} Shortfall
 * @typedef {object} Content as /api/plans/{id}/overview gives it
 * @property {number[]} leftOut
 * @property {import('./figures.js').Figure[]} figures
 * @property {import('./hosts.js').Loads | null} loads
 * @property {import('./watts.js').Watts | null} watts
 * @property {import('./timeline.js').Content | null} timeline
 * @property {Facts[]} facts
 * @property {Attachment[]} attachments
 * @property {Shortfall[]} shortfalls
 */

const SHORT_LIST = 5;

/** A run may be cut into several plans, and each is shown by itself. */
const SCOPE = 'Costs and hosts are the whole cluster’s when the plan was made. “After” counts this plan alone, and no other.';

const AGAINST = 'Modelled: from running every job at once, to this plan.';

export class Overview {
  #content;
  #actions;
  #hosts;
  #watts;
  #timeline;
  /** @type {{figure: import('./figures.js').Figure, missing: number}[]} with the actions that each wrongly counts */
  #figures = [];
  #cards = element('div', { className: 'trimtab-costs' });
  /** @type {{actions: number[], place: HTMLElement}[]} */
  #marks = [];

  /**
   * @param {{id: string, reverts: string | null, actions: {number: number, target: string}[]}} plan
   * @param {Content} content
   */
  constructor(plan, content) {
    const { figures, loads, watts, timeline, facts, attachments, shortfalls } = content;
    this.#content = content;
    this.#actions = plan.actions.length;
    this.#hosts = loads && new HostList(loads);
    this.#watts = watts && new WattList(watts);
    this.#timeline = timeline && new Timeline(timeline, plan.actions);
    this.element = element(
      'div',
      { className: 'trimtab-overview' },
      this.#cards,
      figures.length > 0 && element('p', { className: 'trimtab-muted' }, timeline ? AGAINST : SCOPE),
      ...shortfalls.map(shortfallBox),
      plan.reverts && facts.length > 0 && element('p', {}, 'The plan that this one takes back was about:'),
      // Beside watts, facts tell of the plan as a whole.
      ...facts.map((one) => factsBox(one, watts ? '' : this.#mark(one))),
      ...attachments.map((file) => fileBox(plan.id, file, this.#mark(file))),
      this.#timeline?.element,
      this.#watts?.element,
      this.#hosts?.element,
      (loads || watts || timeline || facts.length > 0) && element('h3', {}, 'Actions'),
    );
  }

  /** @param {Set<number>} leftOut the numbers of the actions that do not count */
  show(leftOut) {
    this.#hosts?.show(leftOut);
    this.#watts?.show(leftOut);
    this.#timeline?.show(leftOut);
    this.#figures = this.#content.figures.map((figure) =>
      this.#watts && figure.unit === 'W' && leftOut.size > 0
        ? { figure: { ...figure, afterAll: this.#watts.excess }, missing: 0 }
        : { figure, missing: leftOut.size },
    );
    fill(this.#cards, ...this.#figures.map(({ figure, missing }) => figureCard(figure, this.#actions, missing)));
    for (const { actions, place } of this.#marks) {
      const without = actions.filter((action) => leftOut.has(action)).length;
      fill(place, without > 0 && badge('plain', without < actions.length ? 'partly left out' : 'left out'));
    }
  }

  /** What an approver is told once more before the answer counts. */
  get reminders() {
    const { shortfalls } = this.#content;
    return [
      ...this.#figures.map(({ figure, missing }) => figureSentence(figure, missing)),
      ...(this.#watts ? [this.#watts.reminder] : []),
      ...shortfalls.map((one) => `${headline(one)}.`),
    ];
  }

  /** @param {{actions: number[]}} about */
  #mark({ actions }) {
    const place = element('span');
    this.#marks.push({ actions, place });
    return place;
  }
}

/** @param {Shortfall} shortfall */
function headline({ heading, targets, unnamed }) {
  return `${heading} (${number(targets.length + unnamed)})`;
}

/** @param {Shortfall} shortfall */
function shortfallBox(shortfall) {
  const { heading, targets, unnamed } = shortfall;
  const items = () => targets.map(({ target, reason }) => element('li', {}, element('strong', {}, literal(target)), ': ', literal(reason)));
  return element(
    'div',
    { className: 'trimtab-shortfall' },
    element('h3', {}, headline(shortfall)),
    targets.length > SHORT_LIST ? skipTable(heading, targets, SHORT_LIST) : element('ul', {}, ...items()),
    unnamed > 0 && element('p', {}, `${number(unnamed)} of them ${unnamed === 1 ? 'is' : 'are'} in namespaces that others approve.`),
  );
}

/**
 * @param {Facts} facts
 * @param {Node | string} mark
 */
function factsBox({ title, rows }, mark) {
  /** @param {string} value */
  const entry = (value) => element('dd', {}, value.includes('\n') ? numbered(value.split('\n')) : literal(value));
  const list = rows.flatMap(({ label, values }) => [
    element('dt', {}, literal(label)),
    ...(values.length ? values.map(entry) : [element('dd', { className: 'trimtab-muted' }, 'none')]),
  ]);
  return element('div', { className: 'trimtab-sheet' }, element('h3', {}, literal(title), ' ', mark), element('dl', {}, ...list));
}

/**
 * Its lines are drawn when it is first opened: there may be tens of thousands.
 * @param {string} planId
 * @param {Attachment} file
 * @param {Node} mark
 */
function fileBox(planId, { number: position, name, digest, text }, mark) {
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const summary = element('summary', {}, 'Read ', literal(name), ` (${count(lines.length, 'line')}) `, mark);
  const reader = element('details', {}, summary, element('p', { className: 'trimtab-muted' }, `SHA-256 ${digest}`));
  reader.addEventListener('toggle', () => reader.append(numbered(lines)), { once: true });
  const href = `/api/plans/${encodeURIComponent(planId)}/attachments/${position}`;
  return element('div', { className: 'trimtab-file' }, reader, element('a', { href, download: '', target: '_self', ariaLabel: `Download ${name}` }, 'Download'));
}
