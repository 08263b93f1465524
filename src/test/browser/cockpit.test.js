// Cockpit as each role finds it. The tests share one demo, and build on each other in this order.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { accessibilityFaults, startDemo } from './demo.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('playwright-core').Locator} Locator */

const ODD_NAMES = ['<img src=x onerror=alert(1)>', '${1+1}{{1+1}}', '=1+1'];
const ODD_TEXT = `=1+1 ${ODD_NAMES[0]} ${ODD_NAMES[1]}`;
const ENGINE = '/camunda/api/engine/engine/default';
const folder = mkdtempSync(join(tmpdir(), 'trimtab-cockpit-'));
const outage = join(folder, 'simulation', 'flaky', 'outage');

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Page} the operator's */
let page;
/** @type {string[]} */
let errors;
/** @type {Record<string, {id: string, planId: string}>} */
const runs = {};

before(async () => {
  const samples = ODD_NAMES.flatMap((name) => Array.from({ length: 900 }, (_, i) => `${name},${1.7e9 + 300 * i},0.2,3e8`));
  writeFileSync(join(folder, 'odd.csv'), ['series,timestamp,cpu_cores,memory_bytes', ...samples].join('\n'));
  const odd = { type: 'simulated', usage: join(folder, 'odd.csv') };
  writeFileSync(join(folder, 'settings.yml'), JSON.stringify({ trimtab: { clusters: { odd, flaky: odd } } }));
  demo = await startDemo('--data', folder, '--settings', join(folder, 'settings.yml'));

  // These three use up their retries while the first tests run.
  writeFileSync(outage, '');
  for (const name of ['single', 'bulk', 'ours']) {
    runs[name] = await start('right-size-containers', { cluster: 'flaky', model: 'last', namespace: name });
  }
  const [first] = await demo.rest('operator', '/api/plans?brief=true');
  runs.demo = { id: first.runId, planId: first.id };
  runs.odd = await waiting(await start('right-size-containers', { cluster: 'odd', model: 'last' }));
  ({ page, errors } = await demo.logIn('operator', 'cockpit'));
});

after(async () => {
  await demo.stop();
  rmSync(folder, { recursive: true });
});

let broken = false;

/**
 * After one has failed, the rest would only wait for their time-outs.
 * @param {string} name
 * @param {() => Promise<void>} check
 */
function step(name, check) {
  test(name, async () => {
    assert.ok(!broken, 'An earlier test has failed.');
    broken = true;
    await check();
    broken = false;
  });
}

/** @param {Record<string, string>} texts */
function asVariables(texts) {
  return { variables: Object.fromEntries(Object.entries(texts).map(([name, value]) => [name, { value }])) };
}

/**
 * @param {string} process
 * @param {Record<string, string>} variables
 */
function start(process, variables) {
  return demo.rest('pipeline', `/engine-rest/process-definition/key/${process}/start`, asVariables(variables));
}

/** @param {{id: string}} run */
function waiting(run) {
  return demo.rest('operator', `/api/runs/${run.id}?wait=60&until=waiting`);
}

/** @param {{id: string}} run */
function ended(run) {
  return demo.rest('operator', `/api/runs/${run.id}?wait=90&until=ended`);
}

/** @param {{id: string}} run the instance that carries out its plan, if it has one */
async function innermost(run) {
  const [child] = await demo.rest('operator', `/engine-rest/process-instance?superProcessInstance=${run.id}`);
  return (child ?? run).id;
}

/** @param {{id: string}} run */
async function approve(run, comment = '') {
  const [task] = await demo.rest('approver', `/engine-rest/task?processInstanceId=${await innermost(run)}`);
  await demo.call('approver', `/engine-rest/task/${task.id}/complete`, asVariables({ decision: 'approve', comment }));
}

/** @param {string} route */
function open(route) {
  return page.goto(`${demo.address}/camunda/app/cockpit/default/#${route}`);
}

/** @param {string} name */
function region(name) {
  return page.getByRole('region', { name, exact: true });
}

/**
 * Presses Tab until the control has the focus, and then a key.
 * @param {Locator} control
 */
async function byKeyboard(control, key = 'Enter') {
  await control.waitFor();
  for (let presses = 0; !(await control.evaluate((node) => node.matches(':focus'))); presses++) {
    assert.ok(presses < 150, `Tab never reaches ${control}`);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press(key);
}

/** Also finds any picture that a name has smuggled in. */
async function assertAccessibleAndClean() {
  assert.deepEqual(await accessibilityFaults(page, '.trimtab-cockpit'), []);
  assert.equal(await page.locator('.trimtab-cockpit img').count(), 0);
  assert.deepEqual(errors, []);
}

/**
 * The status of a call that a page makes with its session.
 * @param {Page} from
 * @param {string} call such as "GET /api/pause"
 * @param {{body?: object, token?: string}} [options]
 */
function status(from, call, options = {}) {
  return from.evaluate(
    async ({ call, body, token }) => {
      const [method, path] = call.split(' ');
      const own = globalThis.document.cookie.match(/XSRF-TOKEN=(\w+)/)?.[1] ?? '';
      const headers = { 'Content-Type': 'application/json', 'X-XSRF-TOKEN': token ?? own };
      return (await fetch(path, { method, headers, body: JSON.stringify(body) })).status;
    },
    { call, ...options },
  );
}

step('an operator gets from the dashboard to a page that says what there is not yet', async () => {
  await page.getByText('4 plans').waitFor();
  await assertAccessibleAndClean();
  assert.equal(await page.getByText('time to migrate').isVisible(), false);

  await byKeyboard(page.getByRole('link', { name: 'Open the Trimtab page' }));
  await region('Savings').getByText('Nothing yet').waitFor();
  await region('Latest rollbacks').getByText('Nothing has been undone').waitFor();
  await region('Standing approvals').getByRole('row', { name: /tiles.* requested/ }).waitFor();
  await region('Forecasts').getByText(/\d+% smaller/).first().waitFor();
  await region('Connectors').getByRole('row', { name: /^flaky: .* down/ }).first().waitFor();
  await region('Connectors').getByRole('row', { name: /^demo: .* up \d+ minute/ }).waitFor();
  await assertAccessibleAndClean();
});

step('an operator pauses and resumes from the keyboard, and a refresh leaves the focus alone', async () => {
  await byKeyboard(page.getByLabel('Reason for the pause'), 'End');
  await page.keyboard.type(ODD_TEXT);
  await page.keyboard.press('Enter');
  await region('Pause').getByText(/Paused by operator since/).getByText(ODD_TEXT).waitFor();
  assert.equal((await demo.rest('operator', '/api/pause')).reason, ODD_TEXT);
  await assertAccessibleAndClean();

  const resume = page.getByRole('dialog').getByRole('button', { name: 'Resume' });
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').getByText(ODD_TEXT).waitFor();
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal((await demo.rest('operator', '/api/pause')).paused, true);

  await page.keyboard.press('Enter');
  await demo.call('admin', '/api/pause', undefined, 'DELETE');
  await demo.call('admin', '/api/pause?reason=Again', undefined, 'PUT');
  await byKeyboard(resume);
  await page.getByText(/^Not resumed, .* Paused by admin/).waitFor();
  await region('Pause').getByText('Again').waitFor();
  await page.keyboard.press('Enter');
  await byKeyboard(resume);
  await region('Pause').getByText('Running').waitFor();

  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Resume' }).click();
  await resume.dispatchEvent('click', { detail: 2 });
  assert.equal((await demo.rest('operator', '/api/pause')).paused, true, 'The second half of a double click confirms nothing.');
  await resume.click();
  await region('Pause').getByText('Running').waitFor();

  await byKeyboard(region('Plans').getByRole('link').first(), 'Shift');
  await approve(runs.demo);
  await approve(runs.odd, ODD_TEXT);
  // Only the demo's migrations and its epoch still wait.
  await region('Plans').getByRole('button', { name: 'proposed 2' }).waitFor();
  assert.match(String(await page.locator(':focus').getAttribute('href')), new RegExp(runs.odd.planId));
});

step('each role sees and does only its own, through the pages and behind them', async () => {
  runs.standing = await start('request-standing-approval', { cluster: 'odd', kind: 'right-size-containers' });
  const { id } = await waiting(runs.standing);
  const [{ id: job }] = await demo.rest('operator', `/engine-rest/job?processInstanceId=${id}`);
  const move = { instructions: [{ type: 'startBeforeActivity', activityId: 'expire' }] };
  const users = ['admin', 'operator', 'approver', 'pipeline', 'worker'];
  const overseers = [200, 200, 403, 403, 403];
  const reads = ['savings', 'plan-counts', 'rollbacks', 'incidents', 'connectors', 'models', 'ledger.csv'];
  /** @type {[string, number[], {body?: object, token?: string}?][]} */
  const expected = [
    ...reads.map((path) => /** @type {[string, number[]]} */ ([`GET /api/${path}`, overseers])),
    [`GET /api/plans/${runs.odd.planId}`, [200, 200, 200, 200, 404]],
    ['GET /api/pause', [200, 200, 200, 200, 403]],
    ['DELETE /api/pause', overseers],
    ['PUT /api/pause', [403, 403, 403, 403, 403], { token: '' }],
    ['PUT /api/pause', [403, 403, 403, 403, 403], { token: 'a-guess' }],
    ['GET /engine-rest/process-instance', [401, 401, 401, 401, 401]],
    [`GET ${ENGINE}/process-instance/${id}`, [200, 200, 404, 404, 404]],
    [`PUT ${ENGINE}/job/${job}/retries`, [204, 204, 403, 403, 403], { body: { retries: 3 } }],
    [`PUT ${ENGINE}/process-instance/${runs.ours.id}/variables/model`, [204, 403, 403, 403, 403], { body: { value: 'last' } }],
    [`POST ${ENGINE}/process-instance/${id}/modification`, [403, 403, 403, 403, 403], { body: move }],
    [`POST ${ENGINE}/process-definition/key/revert-plan/start`, [400, 400, 404, 400, 404], { body: {} }],
  ];
  for (const [index, user] of users.entries()) {
    const { page: theirs } = await demo.logIn(user, 'welcome');
    const got = [];
    for (const [call, , options] of expected) got.push(`${user} ${call} ${await status(theirs, call, options)}`);
    assert.deepEqual(got, expected.map(([call, statuses]) => `${user} ${call} ${statuses[index]}`));

    const reply = await theirs.goto(`${demo.address}/camunda/app/cockpit/default/#/trimtab`);
    assert.equal(reply?.status(), overseers[index], user);
    if (reply?.ok()) await theirs.getByRole('button', { name: 'Pause' }).waitFor();
    await theirs.close();
  }
});

step('an operator revokes a standing approval, after a question', async () => {
  await approve(runs.standing);
  const revoke = region('Standing approvals').getByRole('button', { name: /^Revoke:/ });
  await byKeyboard(revoke);
  await assertAccessibleAndClean();
  await page.keyboard.press('Escape');
  assert.equal((await demo.rest('operator', '/api/standing-approvals'))[0].state, 'granted');

  await byKeyboard(revoke);
  await byKeyboard(page.getByRole('dialog').getByRole('button', { name: 'Revoke' }));
  await region('Standing approvals').getByText('revoked', { exact: true }).waitFor();
  assert.equal((await demo.rest('operator', '/api/standing-approvals'))[0].state, 'revoked');
});

step('the page shows what was saved and what was undone, as the ledger has it', async () => {
  await Promise.all([ended(runs.demo), ended(runs.odd)]);
  await page.getByLabel('Savings and plans of').selectOption('demo');
  const plan = await demo.rest('operator', `/api/plans/${runs.demo.planId}`);
  const cores = Number(plan.realised[0].amount.toPrecision(3));
  await region('Savings').getByText(`${cores} cores (measured)`).first().waitFor();
  await region('Savings').getByRole('img', { name: /^Freed CPU over time. Realised: 0 cores to/ }).first().waitFor();
  await region('Latest rollbacks').getByRole('row', { name: /thumbnails.* undone .*OOM-killed/ }).waitFor();
  await assertAccessibleAndClean();

  const [download] = await Promise.all([page.waitForEvent('download'), byKeyboard(page.getByRole('link', { name: 'as CSV' }))]);
  const csv = readFileSync(await download.path(), 'utf8');
  assert.ok(csv.includes(`,operator,paused,,,,'${ODD_TEXT},false,`));
  assert.match(csv, /,plan-partly-applied,demo,.*,true,CPU,cores,the requests before the change,[\d.]+,[\d.]+,[\d.]+,0\n/);
});

step('an operator opens a plan that has ended, and reverts a part of it', async () => {
  await page.getByLabel('Savings and plans of').selectOption('');
  await byKeyboard(region('Plans').getByRole('button', { name: 'verified 2' }));
  await byKeyboard(region('Plans').getByRole('link', { name: /in odd/ }));
  await page.getByText(ODD_TEXT, { exact: true }).waitFor();
  for (const name of ODD_NAMES) await page.getByRole('cell', { name: `default/${name}/main`, exact: true }).waitFor();

  await byKeyboard(page.getByLabel(`Revert default/${ODD_NAMES[0]}/main`), 'Space');
  await byKeyboard(page.getByRole('button', { name: 'Revert the ticked (1)' }));
  await byKeyboard(page.getByRole('button', { name: 'Propose the revert' }));
  await page.getByText('The revert waits for approvers in Tasklist').waitFor();
  await assertAccessibleAndClean();

  const [revert] = await demo.rest('operator', '/api/plans?state=proposed&cluster=odd');
  assert.deepEqual([revert.requester, revert.reverts, revert.actions.length], ['operator', runs.odd.planId, 1]);
  runs.revert = { id: revert.runId, planId: revert.id };
});

step('both instances of a run have a tab with its plan, which follows it to its end', async () => {
  for (const instance of [runs.revert.id, await innermost(runs.revert)]) {
    await open(`/process-instance/${instance}`);
    await page.getByText(instance).first().waitFor();
    await page.getByRole('row').filter({ hasText: ODD_NAMES[0] }).getByText('pending').waitFor();
    await assertAccessibleAndClean();
  }
  const freedCores = async () => (await demo.rest('operator', '/api/savings?cluster=odd')).figures[0].realised;
  const byThree = await freedCores();
  await approve(runs.revert);
  await ended(runs.revert);
  assert.ok(byThree > 0 && Math.abs((await freedCores()) - (byThree * 2) / 3) < 1e-9, 'The revert takes back a third.');
  await page.getByText('1 of 1 action ended').waitFor();

  await page.getByRole('link', { name: 'Trimtab', exact: true }).click();
  await region('Latest rollbacks').getByRole('row', { name: /<img.* reverted / }).waitFor();
});

step('a plan of 5,000 actions is paged, and reverted whole', async () => {
  const path = `/api/plans/${runs.demo.planId}`;
  const plan = await demo.rest('operator', path);
  const actions = Array.from({ length: 5000 }, (_, index) => ({ ...plan.actions[0], number: index + 1, target: `t${index + 1}` }));
  await page.route(`**${path}`, (route) => route.fulfill({ json: { ...plan, actions } }));
  await open(`/trimtab/plans/${plan.id}`);
  await page.getByText('1 to 25 of 5,000').waitFor();
  await page.getByLabel('Filter actions').fill('t4999');
  await page.getByLabel('Revert t4999').waitFor();

  await page.getByRole('button', { name: 'Revert all' }).click();
  await page.getByRole('button', { name: 'Propose the revert' }).click();
  await page.getByRole('status').getByRole('link', { name: `${plan.counts.verified} containers` }).waitFor();
});

step('an incident says what failed and what to do, and each Retry works', async () => {
  const failed = [runs.single, runs.bulk, runs.ours];
  await Promise.all(failed.map(waiting));
  await open('/trimtab');
  const advice = /"Observe, forecast and plan" could not reach the cluster 'flaky'.* then retry this step/;
  await region('Open incidents').getByText(advice).nth(2).waitFor();
  await assertAccessibleAndClean();
  rmSync(outage);

  await byKeyboard(page.locator(`#retry-${runs.ours.id}`));
  await page.getByText('The step is tried again').waitFor();

  await open(`/process-instance/${runs.single.id}?tab=incidents-tab`);
  await page.locator('[ng-click^=openJobRetryDialog]').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Retry' }).click();
  await ended(runs.single);

  await open(`/process-instance/${runs.bulk.id}`);
  await region('Open incidents').getByText(advice).waitFor();
  await page.locator('.ctn-toolbar .glyphicon-repeat').click();
  await page.getByRole('dialog').locator('tbody').getByRole('checkbox').check();
  await page.getByRole('dialog').getByRole('button', { name: 'Retry' }).click();

  for (const run of failed) assert.equal((await ended(run)).state, 'succeeded');
  assert.deepEqual(errors, []);
});

step('a session that has ended gives a message, and no challenge for the browser to answer', async () => {
  await open('/trimtab');
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  const refusal = page.waitForResponse((reply) => reply.status() === 401 && reply.url().includes('/api/pause'));
  await status(page, 'POST /camunda/api/admin/auth/user/default/logout');

  assert.equal((await refusal).headers()['www-authenticate'], undefined);
  await page.getByRole('alert').getByText('Your login has ended').waitFor();
});
