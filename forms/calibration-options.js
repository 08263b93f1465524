// A field for each option of a calibration, as the server defines them.

import { read } from './api.js';
import { element } from './dom.js';

/** @type {Record<string, string>} By what stands for an option's value in the command's help. */
const UNITS = { K: ' (K)', MHZ: ' (MHz)' };

/** @param {Record<string, string>} values */
export async function optionFields(values) {
  /** @type {{name: string, placeholder: string, help: string}[]} */
  const options = await read('/api/calibration-options');
  const fields = options.map(({ name, placeholder, help }) =>
    element('label', {}, name + (UNITS[placeholder] ?? ''), element('input', { name, value: values[name] ?? '', maxLength: 2000 }), element('small', {}, help)),
  );
  return element('div', { className: 'trimtab-options' }, ...fields);
}
