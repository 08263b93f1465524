// A field for each option of a calibration, as the server defines them.

import { read } from './api.js';
import { element } from './dom.js';

/** @param {Record<string, string>} values */
export async function optionFields(values) {
  /** @type {{name: string, help: string}[]} */
  const options = await read('/api/calibration-options');
  const fields = options.map(({ name, help }) =>
    element('label', {}, name, element('input', { name, value: values[name] ?? '', maxLength: 2000 }), element('small', {}, help)),
  );
  return element('div', { className: 'trimtab-options' }, ...fields);
}
