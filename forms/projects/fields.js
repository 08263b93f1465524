// The fields of an application, each named for its variable.

import { element } from '../dom.js';
import { number } from '../format.js';
import { RESOURCES } from './model.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * @param {string} label
 * @param {Node} control
 * @param {'trimtab-whole' | 'trimtab-half' | ''} className by default it takes a third of the row
 * @param {string} [hint]
 */
export function labelled(label, control, className = '', hint) {
  return element('label', { className }, label, control, hint && element('small', {}, hint));
}

const LONGEST_TEXT = 2000;

/**
 * A box that objects to too long a text. With `maxLength` it would cut a pasted one unseen.
 * @param {Partial<HTMLTextAreaElement>} properties
 */
export function longText(properties) {
  const box = element('textarea', { required: true, ...properties });
  box.oninput = () => {
    const { length } = box.value;
    box.setCustomValidity(length > LONGEST_TEXT ? `This has ${number(length)} characters. Shorten it to ${number(LONGEST_TEXT)}.` : '');
  };
  return box;
}

let suggestionLists = 0;

/**
 * A box that offers some values, and takes any other.
 * @param {HTMLInputElement} input
 * @param {string[]} values
 */
export function suggesting(input, values) {
  const id = `trimtab-suggestions-${++suggestionLists}`;
  input.setAttribute('list', id);
  input.autocomplete = 'off';
  const both = new DocumentFragment();
  both.append(input, element('datalist', { id }, ...values.map((value) => element('option', { value }))));
  return both;
}

/**
 * A value that is no longer offered stays in the list, so that saving does not change it unseen.
 * @param {string} name
 * @param {{id: string, name: string}[]} choices
 * @param {string} [chosen]
 */
function list(name, choices, chosen) {
  const all = chosen && !choices.some(({ id }) => id === chosen) ? [...choices, { id: chosen, name: chosen }] : choices;
  const prompt = all.length !== 1 && new Option(all.length ? 'Choose…' : 'There is none', '');
  return element('select', { name, required: true }, prompt, ...all.map(({ id, name: text }) => new Option(text, id, false, id === chosen)));
}

/**
 * @param {import('./model.js').Choices} choices
 * @param {Partial<import('./model.js').Project>} project
 */
export function applicationFields({ me, mentors, clusters, fields }, project = {}) {
  /**
   * @param {string} name
   * @param {string | number | null | undefined} value
   * @param {Partial<HTMLInputElement>} [more]
   */
  const input = (name, value, more) => element('input', { name, required: true, ...more, value: String(value || '') });
  return [
    labelled('Title', input('title', project.title, { maxLength: 200 }), 'trimtab-whole'),
    labelled('Summary', longText({ name: 'summary', rows: 4, value: project.summary ?? '' }), 'trimtab-whole', 'What you want to do and why, in up to 2,000 characters'),
    labelled('Field', suggesting(input('field', project.field, { maxLength: 100 }), fields), 'trimtab-half', 'Choose one, or type your own'),
    labelled('Mentor', list('mentor', mentors.filter(({ id }) => id !== me), project.mentor), 'trimtab-half', 'Reviews it first'),
    labelled('Team', input('team', project.team?.join(', '), { required: false }), 'trimtab-whole', 'Optional: names or logins, with commas between them'),
    labelled('First day', input('start', project.start, { type: 'date' })),
    labelled('Last day', input('end', project.end, { type: 'date' })),
    labelled('Cluster', list('cluster', clusters.map((id) => ({ id, name: id })), project.cluster)),
    ...RESOURCES.map(({ name, label }) =>
      labelled(label, input(name, project.wanted?.[name], { type: 'number', min: '0', step: 'any' }), '', name === 'coreHours' ? 'Over the whole project' : 'At any one moment'),
    ),
  ];
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function typed(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * Points out the first field that will not do. A draft needs only its title.
 * @param {HTMLFormElement} form
 * @param {'save' | 'submit'} decision
 */
export function isReady(form, decision) {
  const controls = /** @type {NodeListOf<Control>} */ (form.querySelectorAll('input, select, textarea'));
  /** @param {Control} control */
  const mayWait = ({ name, validity }) => decision === 'save' && name !== 'title' && validity.valueMissing && !validity.badInput;
  return [...controls].every((control) => mayWait(control) || control.reportValidity());
}
