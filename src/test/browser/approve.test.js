// The tests follow one another: each leaves the plans that the next one needs.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { accessibilityFaults, startDemo } from './demo.js';
import { downloaded, openApproval, openStart, start } from './tasklist.js';
import { oversizedCluster, settingsFile } from './traces.js';

/** @typedef {import('playwright-core').Page} Page */

const MARKUP = '<img src=x onerror=alert(1)> ${1+1} {{1+1}}';
const ODD_CLUSTER = '<img onerror=alert(1)> ${1+1} {{1+1}}';
const ODD_NAMES = ['=1+1/web/app', `shop/${MARKUP}/app`];
const PLAIN_NAMES = Array.from({ length: 30 }, (_, index) => `batch/job-${index}/main`);
const folder = mkdtempSync(join(tmpdir(), 'trimtab-'));

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Record<'approver' | 'operator', {page: Page, errors: string[]}>} */
let users;
before(async () => {
  const clusters = { [`[${ODD_CLUSTER}]`]: oversizedCluster(folder, [...ODD_NAMES, ...PLAIN_NAMES]) };
  demo = await startDemo('--settings', settingsFile(folder, { clusters }));
  users = { approver: await demo.logIn('approver', 'tasklist'), operator: await demo.logIn('operator', 'tasklist') };
});
after(async () => {
  await demo.stop();
  rmSync(folder, { recursive: true });
});

/**
 * @param {{summary: string}} plan
 * @param {keyof users} user
 */
function openForm(plan, user = 'approver') {
  return openApproval(users[user].page, demo.address, plan);
}

/** @param {string} name */
function openStartForm(name) {
  return openStart(users.operator.page, demo.address, name);
}

/**
 * Presses Tab until the control has the focus, and then a key.
 * @param {import('playwright-core').Locator} control
 * @param {string} key
 */
async function tabTo(control, key) {
  const { keyboard } = control.page();
  for (let tabs = 0; !(await control.evaluate((element) => element.matches(':focus'))); tabs++) {
    assert.ok(tabs < 150, `The keyboard does not reach ${control}`);
    await keyboard.press('Tab');
  }
  await keyboard.press(key);
}

function assertNoErrors() {
  assert.deepEqual([...users.approver.errors.splice(0), ...users.operator.errors.splice(0)], []);
}

test('the demo says how to move and deploy pods', () => {
  assert.match(demo.output(), /Reassign containers, or Deploy containers with examples\/app\.yaml/);
});

test('names stay text, the files follow the ticks, and a plan is rejected', async () => {
  const plan = await demo.planWaiting({ cluster: ODD_CLUSTER, model: 'last' });
  const page = await openForm(plan);
  await page.getByRole('heading', { level: 2, name: `Resize 32 containers in ${ODD_CLUSTER}: frees` }).waitFor();

  await page.getByLabel('Filter actions').fill('batch/');
  await page.getByLabel('Tick all 30 listed').uncheck();
  await page.getByLabel('Filter actions').fill('job-7/');
  await page.getByLabel('Tick all 1 listed').check();
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('dialog').getByText('2 of these are hidden by the filter.').waitFor();
  await page.getByRole('button', { name: 'Back' }).click();

  await demo.call('operator', '/api/pause', undefined, 'PUT');
  await page.reload();
  await page.getByText('3 of 32 actions ticked').waitFor();
  await page.getByRole('group', { name: 'Your answer' }).getByText('Trimtab is paused').waitFor();
  await demo.call('operator', '/api/pause', undefined, 'DELETE');
  await page.getByLabel('Show', { exact: true }).selectOption('Ticked');
  await page.getByText('Replicas changed: 3').waitFor();
  await page.getByRole('button', { name: 'Target', exact: true }).click();
  assert.deepEqual(await page.locator('.trimtab-opener').allTextContents(), [ODD_NAMES[0], 'batch/job-7/main', ODD_NAMES[1]]);
  assert.equal(await page.locator('form.trimtab img').count(), 0);

  const targets = (await downloaded(page.getByRole('button', { name: 'actions.csv' }))).trim().split('\n').map((line) => line.split(',')[2]);
  assert.deepEqual(targets.sort(), [`'${ODD_NAMES[0]}`, 'batch/job-7/main', ODD_NAMES[1], 'target']);
  assert.deepEqual([...new Set((await downloaded(page.getByRole('button', { name: 'patches.zip' }))).match(/batch\/kustomization.yaml|left-out.txt/g))], [
    'batch/kustomization.yaml',
    'left-out.txt',
  ]);

  await page.getByRole('button', { name: 'Reject…' }).click();
  await page.getByLabel('Comment (optional)').fill(MARKUP);
  await page.getByRole('button', { name: 'Reject the plan' }).click();
  await page.getByText('You rejected the plan.').waitFor();
  assert.doesNotMatch(await page.evaluate('Object.keys(sessionStorage).join()'), /trimtab/);
  const run = await demo.rest('pipeline', `/api/runs/${plan.runId}?wait=30`);
  assert.equal(run.reason, `The plan is rejected. Rejected by approver: ${MARKUP}`);
  assert.equal((await demo.call('pipeline', `/api/plans/${plan.id}/downloads/patches.zip`)).status, 409);
  assertNoErrors();
});

test('an answer that comes second is told of the first', async () => {
  const plan = await demo.planWaiting({ cluster: 'demo', namespace: 'platform' });
  const page = await openForm(plan);
  await page.getByRole('button', { name: 'Reject…' }).click();
  const task = new URLSearchParams(page.url().split('?')[1]).get('task');
  // The pause keeps the plan open.
  await demo.call('operator', '/api/pause', undefined, 'PUT');
  await demo.call('approver', `/engine-rest/task/${task}/complete`, { variables: { decision: { value: 'approve' } } });

  await page.getByRole('button', { name: 'Reject the plan' }).click();
  await page.getByRole('alert').getByText(/too late. approver approved this plan on .* An operator can pause or revert it/).waitFor();
  assert.equal(await page.getByRole('button', { name: /^(Reject|Approve)/ }).count(), 0);
  await page.goto('about:blank');
  await demo.call('operator', `/api/runs/${plan.runId}`, undefined, 'DELETE');
  await demo.rest('operator', `/api/runs/${plan.runId}?wait=30&until=ended`);
  await demo.call('operator', '/api/pause', undefined, 'DELETE');
  assert.deepEqual(users.approver.errors.splice(0).filter((error) => !error.includes(`/task/${task}`)), []);
});

test('an operator starts a run, and only its parties get the plan, its picture and its files', async () => {
  const page = await openStartForm('Right-size containers');
  assert.deepEqual(await page.locator('[name=method] option').allTextContents(), ['Default (trimtab)', 'trimtab', 'vpa', 'krr']);
  await page.locator('[name=cluster]').selectOption('demo');
  await page.getByLabel('Labels').fill(MARKUP);
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByRole('alert').getByText(`"${MARKUP}" in the selector is not label=value`).waitFor();
  assert.match(String(users.operator.errors.splice(0)), /^[^,]*status of 400[^,]*$/);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
  await page.getByLabel('Labels').fill('');
  await page.getByLabel('Namespace').fill('platform');
  const run = await demo.rest('operator', `/api/runs/${await start(page)}?wait=30&until=waiting`);

  for (const part of ['', '?brief=true', '/actions/1/picture', '/downloads', '/downloads/actions.csv', '/downloads/patches.zip']) {
    const path = `/api/plans/${run.planId}${part}`;
    const replies = await Promise.all(['approver', 'operator', 'pipeline', 'worker'].map((user) => demo.call(user, path)));
    assert.deepEqual([...replies, await fetch(demo.address + path)].map((reply) => reply.status), [200, 200, 404, 404, 401], path);
  }
  assert.equal((await demo.call('approver', '/api/choices/right-size-containers')).status, 404);
  assert.deepEqual(await demo.rest('pipeline', `/api/plans?instance=${run.id}`), []);

  const [plan] = await demo.rest('operator', `/api/plans?instance=${run.id}&brief=true`);
  await openForm(plan, 'operator');
  await page.getByText('Only members of the group approvers can answer this.').waitFor();
  assert.equal(await page.getByRole('button', { name: /Approve|Complete/ }).count(), 0);

  const approver = await openForm(plan);
  await approver.getByRole('button', { name: 'Approve…' }).dblclick();
  assert.equal((await demo.rest('operator', `/api/plans/${plan.id}`)).state, 'proposed');
  // Tasklist would go on asking for the cancelled task.
  await Promise.all([page, approver].map((open) => open.goto('about:blank')));
  await demo.call('operator', `/api/runs/${run.id}`, undefined, 'DELETE');
  assertNoErrors();
});

test('by keyboard alone, part of a plan is approved, and the workload that misbehaves is rolled back', async () => {
  const [plan] = await demo.rest('pipeline', '/api/plans?cluster=demo&state=proposed');
  const { page } = users.approver;
  await page.goto(`${demo.address}/camunda/app/tasklist/default/`);
  await tabTo(page.getByRole('link', { name: plan.summary }), 'Enter');
  await page.getByText('actions ticked').waitFor();
  const shown = await page.getByRole('table', { name: 'Actions' }).innerText();
  for (const { beforeText, afterText, why } of plan.actions) {
    for (const text of [beforeText, afterText, why]) assert.ok(shown.includes(text), text);
  }

  const last = plan.actions.at(-1);
  await tabTo(page.getByLabel(`Include ${last.number},`), 'Space');
  await page.getByText(`${last.number - 1} of ${last.number} actions ticked`).waitFor();
  await tabTo(page.getByRole('button', { name: last.target }), 'Enter');
  await page.getByText(/Forecast by auto \(version \d+\)\./).waitFor();
  await tabTo(page.getByRole('img', { name: /^Forecast of CPU/ }), 'ArrowLeft');
  await page.getByText(/^[\d.]+m to [\d.]+m$/).waitFor();
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);

  await tabTo(page.getByRole('button', { name: 'Approve…' }), 'Enter');
  assert.deepEqual(await accessibilityFaults(page, 'dialog'), []);
  await page.keyboard.type('Not the last.');
  await tabTo(page.getByRole('button', { name: `Approve ${last.number - 1} actions` }), 'Enter');
  await page.locator('form.trimtab').waitFor({ state: 'detached' });

  await demo.rest('pipeline', `/api/runs/${plan.runId}?wait=120&until=ended`);
  /** @type {{decision: {comment: string}, actions: {state: string}[]}} */
  const ended = await demo.rest('approver', `/api/plans/${plan.id}`);
  assert.equal(ended.decision.comment, 'Not the last.');
  assert.deepEqual(
    ended.actions.map((action) => action.state).filter((state) => state !== 'verified'),
    ['undone', 'excluded'],
  );
  assert.match(demo.output(), /action undone .* OOM-killed/);
  assertNoErrors();
});

test('a revert is picked from a list, and comes with risks and charts', async () => {
  const page = await openStartForm('Revert a plan');
  const plans = await page.locator('[name=planId] option').allTextContents();
  assert.match(String(plans), /^Choose…,[^,]* Resize \d+ containers in demo[^,]*,[^,]* Grant 4 cores/);
  await page.locator('[name=planId]').selectOption({ index: 1 });
  await page.getByLabel('Actions').fill('1-2');
  const run = await demo.rest('operator', `/api/runs/${await start(page)}?wait=30&until=waiting`);

  const approver = await openForm(await demo.rest('operator', `/api/plans/${run.planId}`));
  await approver.getByText(/Time above CPU request: up to/).waitFor();
  await approver.locator('.trimtab-opener').first().click();
  await approver.getByRole('img', { name: /^Forecast of memory/ }).waitFor();
  await approver.locator('.task-filters').getByText('Reverts').click();
  await approver.locator('.task-filters').getByText(/Reverts\s*1/).waitFor();
  assertNoErrors();
});

test('a model is trained from its form', async () => {
  const page = await openStartForm('Train a forecasting model');
  await page.locator('[name=cluster]').selectOption('demo');
  await page.locator('[name=model]').selectOption('ridge');
  assert.equal((await demo.rest('operator', `/api/runs/${await start(page)}?wait=60&until=ended`)).state, 'succeeded');
  assertNoErrors();
});
