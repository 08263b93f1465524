// The row of keywords and conditions above each tab.

import { element } from '../dom.js';
import { labelled, suggesting, typed } from './fields.js';
import { STATES } from './model.js';
import { addressOf } from './view.js';

/**
 * @param {import('./view.js').View} view
 * @param {string[]} names the conditions to offer
 * @param {Pick<import('./model.js').Choices, 'fields' | 'mentors'>} choices
 */
export function conditions(view, names, { fields, mentors }) {
  /**
   * @param {string} name
   * @param {Partial<HTMLInputElement>} more
   */
  const input = (name, more) => element('input', { id: `trimtab-${name}`, name, value: view[name] ?? '', ...more });
  /**
   * @param {string} name
   * @param {[string, string][]} options values and their texts
   */
  const list = (name, options) => {
    const chosen = view[name] ?? '';
    const texts = new Map([['', 'Any'], ...options]);
    if (!texts.has(chosen)) texts.set(chosen, chosen);
    const all = [...texts].map(([value, text]) => new Option(text, value, false, value === chosen));
    return element('select', { id: `trimtab-${name}`, name, onchange: () => form.requestSubmit() }, ...all);
  };
  const mine = input('mine', { type: 'checkbox', value: 'true', checked: view.mine === 'true', onchange: () => form.requestSubmit() });
  /** @type {Record<string, HTMLElement>} */
  const controls = {
    q: labelled('Keywords', input('q', { type: 'search', maxLength: 200 }), 'trimtab-whole'),
    state: labelled('State', list('state', Object.entries(STATES).map(([state, { label }]) => [state, label]))),
    field: labelled('Field', suggesting(input('field', { placeholder: 'Any', size: 16 }), fields)),
    mentor: labelled('Mentor', list('mentor', mentors.map(({ id, name }) => [id, name]))),
    from: labelled('Running from', input('from', { type: 'date' })),
    to: labelled('Running until', input('to', { type: 'date' })),
    mine: element('label', { className: 'trimtab-tick' }, mine, 'Only mine'),
  };
  /** @type {HTMLFormElement} */
  const form = element(
    'form',
    { className: 'trimtab-conditions', role: 'search' },
    ...names.map((name) => controls[name]),
    element('button', { id: 'trimtab-find', className: 'trimtab-button trimtab-primary' }, names.includes('q') ? 'Search' : 'Show'),
    names.some((name) => view[name]) && element('a', { href: addressOf({ tab: view.tab }) }, 'Clear'),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    location.hash = addressOf({ tab: view.tab, ...typed(form) });
  };
  return form;
}
