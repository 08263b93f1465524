// Small things that several of Cockpit's pages show.

import { askFirst } from '../confirm.js';
import { badge, element, fill } from '../dom.js';
import { time } from '../format.js';

/** @typedef {import('../dom.js').Child} Child */

/** @type {Record<string, Parameters<typeof badge>[0]>} */
const TONES = {
  verified: 'good',
  granted: 'good',
  succeeded: 'good',
  asking: 'warning',
  unknown: 'warning',
  proposed: 'warning',
  requested: 'warning',
  'partly-applied': 'warning',
  skipped: 'warning',
  'rolled-back': 'bad',
  undone: 'bad',
  reverted: 'bad',
  failed: 'bad',
};

/** @param {string} state of a plan, an action, a job or a standing approval */
export function stateBadge(state) {
  return badge(TONES[state] ?? 'plain', state);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return element('section', { ariaLabel: title, tabIndex: -1 }, element('h2', {}, title), ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return element('p', { className: 'trimtab-muted' }, ...children);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function planLink(id, text) {
  return element('a', { href: `#/trimtab/plans/${encodeURIComponent(id)}` }, text);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function instanceLink(id, text) {
  return element('a', { href: `#/process-instance/${encodeURIComponent(id)}` }, text);
}

/**
 * @template Row
 * @param {string} heading
 * @param {(row: Row) => string | null} instant
 * @returns {import('../table.js').Column<Row>}
 */
export function timeColumn(heading, instant) {
  return { heading, className: 'trimtab-tight', cell: (row) => (instant(row) ? time(String(instant(row))) : '') };
}

/** A list to pick from. Its first option has the empty value. */
export class Choice {
  /**
   * @param {string} label
   * @param {Record<string, string>} options texts by value
   * @param {(() => void) | null} onchange
   */
  constructor(label, options, onchange = null) {
    this.select = element('select', { onchange, ariaLabel: label });
    fill(this.select, ...Object.entries(options).map(([value, text]) => new Option(text, value)));
  }

  /** @param {string[]} values those that are new are added */
  offer(values) {
    for (const value of values) {
      if (![...this.select.options].some((option) => option.value === value)) this.select.add(new Option(value, value));
    }
  }
}

/**
 * Resolves to whether the reader wants to go on.
 * @param {HTMLElement} parent
 * @param {{question: string, effect: string, verb: string}} words
 * @returns {Promise<boolean>}
 */
export function confirmed(parent, { question, effect, verb }) {
  const asked = askFirst(parent, { question, verb }, [element('p', {}, effect)], (dialog) => dialog.close(verb));
  return new Promise((resolve) => asked.addEventListener('close', () => resolve(asked.returnValue === verb)));
}
