// A plan's actions as a table to sort, filter and tick, with each one's charts on demand.

import { button, element, fill } from './dom.js';
import { AT_ONCE, measuresCost, number } from './format.js';
import { drawPicture } from './picture.js';
import { rank, riskBadge, riskText } from './risks.js';
import { Table } from './table.js';

/**
 * @typedef {import('./risks.js').Assessed & {number: number, wave: number, prerequisites: number[], target: string,
 *   beforeText: string, afterText: string, why: string, promised: import('./format.js').Saving[]}} Action
 * @typedef {import('./table.js').Column<Action>} Column
 */

export class ActionList {
  #planId;
  #ticks;
  #onTick;
  #table;
  /** @type {Map<Action, HTMLElement>} */
  #details = new Map();
  /** @type {WeakMap<Element, Action>} */
  #boxes = new WeakMap();
  #all = element('input', { type: 'checkbox', onchange: () => this.#set(this.#table.matching, this.#all.checked) });

  /**
   * @param {{id: string, actions: Action[]}} plan
   * @param {import('./ticks.js').Ticks<Action>} ticks
   * @param {() => void} onTick
   */
  constructor({ id, actions }, ticks, onTick) {
    this.#planId = id;
    this.#ticks = ticks;
    this.#onTick = onTick;
    const units = new Map(actions.flatMap((action) => action.promised.map((saving) => [saving.unit, saving])));
    this.#table = new Table({
      label: 'Actions',
      rows: actions.toSorted((a, b) => rank(b) - rank(a)),
      search: (action) => `${action.target} ${action.why}`,
      tools: [this.#views(), element('label', { className: 'trimtab-all' }, this.#all, element('span'))],
      columns: [
        { heading: 'No.', className: 'trimtab-tight', sortBy: (action) => action.number, cell: (action) => this.#tickBox(action) },
        { heading: 'Target', className: 'trimtab-target', sortBy: (action) => action.target, cell: (action) => this.#opener(action) },
        { heading: 'Before', className: 'trimtab-state', cell: (action) => action.beforeText },
        { heading: 'After', className: 'trimtab-state', cell: (action) => action.afterText },
        ...[...units.values()].map((example) => savingColumn(example, actions)),
        { heading: 'Risk', sortBy: rank, cell: riskBadge },
      ],
      below: (action) => this.#detailsOf(action),
      onDraw: () => this.#showTicks(),
    });
    this.element = this.#table.element;
  }

  /** How many ticked actions the filters keep out of sight. */
  get hiddenTicks() {
    return this.#ticks.ticked.length - this.#table.matching.filter((action) => this.#ticks.has(action)).length;
  }

  #views() {
    /** @type {Record<string, (action: Action) => boolean>} */
    const views = {
      'All actions': () => true,
      'High risk': (action) => action.risk === 'high',
      'Medium or high risk': (action) => rank(action) > 0,
      Ticked: (action) => this.#ticks.has(action),
      Unticked: (action) => !this.#ticks.has(action),
    };
    const select = element('select', { ariaLabel: 'Show', onchange: () => this.#table.narrow(views[select.value]) });
    return fill(select, ...Object.keys(views).map((name) => element('option', {}, name)));
  }

  /** @param {Action} action */
  #tickBox(action) {
    const box = element('input', { type: 'checkbox', ariaLabel: `Include ${action.number}, ${action.target}` });
    box.onchange = () => this.#set([action], box.checked);
    this.#boxes.set(box, action);
    return element('label', {}, box, String(action.number));
  }

  /** @param {Action} action */
  #opener(action) {
    const picture = () => this.#detailsOf(action).querySelector('.trimtab-picture');
    const toggle = () => {
      const open = picture();
      if (open) open.remove();
      else this.#detailsOf(action).append(drawPicture(this.#planId, action.number));
      opener.ariaExpanded = String(!open);
    };
    const opener = button(action.target, toggle, 'trimtab-link trimtab-opener');
    return Object.assign(opener, { title: 'Show or hide its charts', ariaExpanded: String(Boolean(picture())) });
  }

  /**
   * Kept, so that an open picture outlasts sorting and paging.
   * @param {Action} action
   */
  #detailsOf(action) {
    const details = this.#details.get(action) ?? reasons(action);
    this.#details.set(action, details);
    return details;
  }

  /**
   * @param {Action[]} actions
   * @param {boolean} ticked
   */
  #set(actions, ticked) {
    if (ticked) this.#ticks.tick(actions);
    else this.#ticks.untick(actions);
    this.#showTicks();
    this.#onTick();
  }

  #showTicks() {
    for (const box of this.element.querySelectorAll('input')) {
      const action = this.#boxes.get(box);
      if (action) box.checked = this.#ticks.has(action);
    }
    const { matching } = this.#table;
    const ticked = matching.filter((action) => this.#ticks.has(action)).length;
    this.#all.checked = ticked > 0 && ticked === matching.length;
    this.#all.indeterminate = ticked > 0 && ticked < matching.length;
    fill(/** @type {Element} */ (this.#all.nextElementSibling), `Tick all ${number(matching.length)} listed`);
  }
}

/**
 * @param {import('./format.js').Saving} example
 * @param {Action[]} actions
 * @returns {Column}
 */
function savingColumn(example, actions) {
  const { what, unit, baseline } = example;
  /** @param {Action} action */
  const saved = (action) => action.promised.reduce((sum, saving) => sum + (saving.unit === unit ? saving.amount : 0), 0);
  const takes = !measuresCost(example) && actions.every((action) => saved(action) < 0);
  /** @param {Action} action */
  const shown = (action) => (takes ? -saved(action) : saved(action));
  const lowers = baseline === AT_ONCE ? `Saves ${unit}` : `Lowers ${what}`;
  const heading = measuresCost(example) ? lowers : `${takes ? 'Takes' : 'Frees'} ${unit}`;
  return { heading, className: 'trimtab-number', sortBy: shown, cell: (action) => number(shown(action)) };
}

/** @param {Action} action */
function reasons({ why, risks, wave, prerequisites }) {
  const facts = [
    ...risks.map((risk) => element(risk.level === 'LOW' ? 'span' : 'strong', {}, riskText(risk))),
    element('span', {}, `Wave ${wave}`),
    prerequisites.length > 0 && element('span', {}, `Needs no. ${prerequisites.join(', ')}`),
  ];
  return element('div', { className: 'trimtab-reasons' }, why, element('div', { className: 'trimtab-facts' }, ...facts));
}
