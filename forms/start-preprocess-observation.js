// Adds the server's folders and calibration options to the start form of preprocess-observation.

import { read } from './api.js';
import { optionFields } from './calibration-options.js';
import { problem } from './dom.js';
import * as start from './start.js';

/** @param {Parameters<typeof start.open>} host */
export async function open(...host) {
  const [form] = host[0].formElement;
  await start.open(...host);
  try {
    const [folders, fields] = await Promise.all([read('/api/choices/preprocess-observation'), optionFields({})]);
    for (const name of ['input', 'output']) {
      const paths = folders[name].map((/** @type {{value: string}} */ { value }) => `${value}/`);
      const hint = paths.length ? `It begins with ${paths.join(' or ')}` : 'The settings name no folder yet.';
      form.querySelector(`[name=${name}] + small`)?.append(hint);
    }
    form.querySelector('details')?.append(fields);
  } catch (cause) {
    form.append(problem(cause));
  }
}
