// The approval form. Whatever comes from a plan goes into the page as text, never as markup.

/**
 * @typedef {{what: string, amount: number, unit: string}} Saving
 * @typedef {{number: number, wave: number, target: string, beforeText: string, afterText: string,
 *   why: string, promised: Saving[]}} Action
 * @typedef {{requester: string, method: string, forecast: string | null, expiresAt: string, actions: Action[],
 *   skipped: {target: string, reason: string}[]}} Plan
 * @typedef {{taskId: string, formElement: HTMLFormElement[],
 *   on(event: string, listener: () => void): void,
 *   variableManager: {variables: Record<string, {name: string, type: string, value: string}>}}} CamForm
 */

/** @param {CamForm} camForm */
export async function open(camForm) {
  const form = camForm.formElement[0];
  try {
    const task = `/camunda/api/engine/engine/default/task/${encodeURIComponent(camForm.taskId)}`;
    const planId = (await read(`${task}/variables/planId`)).value;
    const excluded = show(form, await read(`/api/plans/${encodeURIComponent(planId)}`));
    answerOnSubmit(camForm, form, excluded);
  } catch (problem) {
    part(form, 'status').textContent = `The plan could not be loaded. ${problem}`;
  }
}

/** @param {string} path */
async function read(path) {
  const reply = await fetch(path, { headers: { Accept: 'application/json' } });
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.message);
  return body;
}

/**
 * @param {HTMLFormElement} form
 * @param {Plan} plan
 * @returns {() => number[]} the numbers of the actions that are not ticked
 */
function show(form, plan) {
  const rows = plan.actions.map((action) => ({ action, tick: checkbox(action) }));
  const all = /** @type {HTMLInputElement} */ (part(form, 'all'));
  const update = () => {
    const ticked = rows.filter((row) => row.tick.checked).map((row) => row.action);
    all.checked = ticked.length === rows.length;
    part(form, 'totals').textContent = `${ticked.length} of ${rows.length} actions ticked${totals(ticked)}.`;
  };
  all.addEventListener('change', () => rows.forEach((row) => (row.tick.checked = all.checked)));
  form.addEventListener('change', update);

  part(form, 'origin').textContent =
    `Asked for by ${plan.requester}, with the method ${plan.method}. ` +
    (plan.forecast ? `Forecast by ${plan.forecast}. ` : '') +
    `Expires ${new Date(plan.expiresAt).toLocaleString()}.`;
  part(form, 'actions').append(...rows.map((row) => tableRow(row.action, row.tick)));
  part(form, 'skipped-count').textContent = `${plan.skipped.length} left alone, and why`;
  for (const skip of plan.skipped) {
    part(form, 'skipped').append(element('dt', '', skip.target), element('dd', '', skip.reason));
  }
  update();
  part(form, 'status').hidden = true;
  part(form, 'plan').hidden = false;
  return () => rows.filter((row) => !row.tick.checked).map((row) => row.action.number);
}

/**
 * @param {CamForm} camForm
 * @param {HTMLFormElement} form
 * @param {() => number[]} excluded
 */
function answerOnSubmit(camForm, form, excluded) {
  // Made anew at each submit, since Tasklist forgets the form's variables after a refused answer.
  camForm.on('submit', () => {
    const given = new FormData(form);
    const answer = { decision: given.get('decision') ?? '', comment: given.get('comment'), excluded: excluded().join(',') };
    for (const [name, value] of Object.entries(answer)) {
      camForm.variableManager.variables[name] = { name, type: 'String', value: String(value) };
    }
  });
}

/** @param {Action[]} actions */
function totals(actions) {
  /** @type {Map<string, number>} */
  const byUnit = new Map();
  for (const saving of actions.flatMap((action) => action.promised)) {
    byUnit.set(saving.unit, (byUnit.get(saving.unit) ?? 0) + saving.amount);
  }
  const number = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
  return [...byUnit]
    .map(([unit, amount]) => `; ${amount < 0 ? 'takes' : 'frees'} ${number.format(Math.abs(amount))} ${unit}`)
    .join('');
}

/**
 * @param {Action} action
 * @param {HTMLInputElement} tick
 */
function tableRow(action, tick) {
  const what = [element('strong', '', action.target), element('div', 'trimtab-why', action.why)];
  return element(
    'tr',
    '',
    element('td', '', tick),
    element('td', 'trimtab-state', String(action.number)),
    element('td', 'trimtab-state', String(action.wave)),
    element('td', '', ...what),
    element('td', 'trimtab-state', action.beforeText),
    element('td', 'trimtab-state', action.afterText),
  );
}

/** @param {Action} action */
function checkbox(action) {
  const box = document.createElement('input');
  return Object.assign(box, { type: 'checkbox', checked: true, ariaLabel: `Include ${action.target}` });
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function part(form, name) {
  return /** @type {HTMLElement} */ (form.querySelector(`[data-part="${name}"]`));
}
