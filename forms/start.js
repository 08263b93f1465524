// Every start form. Each named field is a start variable, and the server fills each empty list.

import { read } from './api.js';
import { element, fill, problem } from './dom.js';
import { Embedded } from './tasklist.js';

/** @param {ConstructorParameters<typeof Embedded>} host */
export async function open(...host) {
  const start = new Embedded(...host);
  const { form } = start;
  const refusal = form.appendChild(element('div'));
  /** @param {unknown} cause */
  const refuse = (cause) => fill(refusal, problem(cause)).scrollIntoView({ block: 'nearest' });
  start.onSubmit = async () => {
    if (form.ariaBusy || !form.reportValidity()) return;
    form.ariaBusy = 'true';
    try {
      await start.submit(Object.fromEntries([...new FormData(form)].filter(([, value]) => value)));
    } catch (cause) {
      refuse(cause);
      form.ariaBusy = null;
    }
  };
  await offerChoices(start).catch(refuse);
}

/** @param {Embedded} start */
async function offerChoices({ form, path }) {
  /** @type {Record<string, {value: string, label: string}[]>} */
  const choices = await read(`/api/choices/${encodeURIComponent((await read(path)).key)}`);
  if (choices.notify?.length) {
    const list = element('select', { name: 'notify' }, element('option', { value: '' }, 'No webhook'));
    form.lastElementChild?.before(element('label', {}, 'When the run ends, tell', list));
  }
  for (const list of form.querySelectorAll('select')) {
    const options = (choices[list.name] ?? []).map(({ value, label }) => element('option', { value }, label));
    // Nobody should start on the wrong cluster because it happened to be listed first.
    const prompt = list.required && options.length !== 1;
    list.append(...(prompt ? [element('option', { value: '' }, options.length ? 'Choose…' : 'There is none')] : []), ...options);
  }
  form.querySelector('select')?.focus();
}
