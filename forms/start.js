// Every start form. Each named field is a start variable, and the server fills each empty list.
// A list with `data-by` follows the choices in the lists that it names.

import { read } from './api.js';
import { element, fill, problem } from './dom.js';
import { Embedded } from './tasklist.js';

/** How long a form with `data-awaits-plan` stays open for its run's plan. */
const PLANNING_SECONDS = 10;

/** @param {ConstructorParameters<typeof Embedded>} host */
export async function open(...host) {
  const start = new Embedded(...host);
  const { form } = start;
  const refusal = form.appendChild(element('div'));
  /** @param {unknown} cause */
  const refuse = (cause) => fill(refusal, problem(cause)).scrollIntoView({ block: 'nearest' });
  /** @param {{id: string}} run */
  const follow = (run) => {
    fill(refusal, element('p', { role: 'status' }, 'Planning…'));
    return requirePlan(run);
  };
  start.onSubmit = async () => {
    if (form.ariaBusy || !form.reportValidity()) return;
    form.ariaBusy = 'true';
    try {
      const values = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
      await start.submit(values, 'awaitsPlan' in form.dataset ? follow : undefined);
    } catch (cause) {
      refuse(cause);
      form.ariaBusy = null;
    }
  };
  await offerChoices(start).catch(refuse);
}

/**
 * A run that ends with no plan leaves no task, so only the form can say why. If the run cannot be
 * read, the form closes: it has started, and should not be started again.
 * @param {{id: string}} started
 */
async function requirePlan({ id }) {
  const run = await read(`/api/runs/${encodeURIComponent(id)}?wait=${PLANNING_SECONDS}&until=waiting`).catch(() => null);
  if (['failed', 'succeeded'].includes(run?.state) && !run.planId) throw new Error(`The run made no plan. ${run.reason ?? ''}`);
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
    const leaders = (list.dataset.by?.split(' ') ?? []).map((name) => form.elements.namedItem(name))
      .filter((leader) => leader instanceof HTMLSelectElement);
    if (leaders.length) {
      const follow = () => {
        const open = leaders.find((leader) => !leader.value);
        list.replaceChildren();
        offer(list, choices[[list.name, ...leaders.map((leader) => leader.value)].join(':')], open && `Choose a ${open.name} first`);
      };
      leaders.forEach((leader) => leader.addEventListener('change', follow));
      follow();
    } else {
      offer(list, choices[list.name]);
    }
  }
  form.querySelector('select')?.focus();
}

/**
 * @param {HTMLSelectElement} list
 * @param {{value: string, label: string}[]} choices
 */
function offer(list, choices = [], none = 'There is none') {
  const options = choices.map(({ value, label }) => element('option', { value }, label));
  // Nobody should start on the wrong cluster because it happened to be listed first.
  const prompt = (list.required || list.dataset.by) && options.length !== 1;
  list.append(...(prompt ? [element('option', { value: '' }, options.length ? 'Choose…' : none)] : []), ...options);
}
