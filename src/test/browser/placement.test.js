// Moving and deploying pods, as Tasklist, Cockpit and the command line show it.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { accessibilityFaults, startDemo } from './demo.js';
import { downloaded, openApproval, openStart, start } from './tasklist.js';
import { settingsFile, skewedCluster } from './traces.js';

/** @typedef {import('playwright-core').Page} Page */

const REASSIGN = 'reassign-containers';
const MARKUP = '<img src=x onerror=alert(1)> ${1+1} {{1+1}}';
const EXAMPLE = readFileSync(new URL('../../../examples/app.yaml', import.meta.url), 'utf8');
const MANIFEST = `# größe \u202E ${MARKUP}\n${EXAMPLE.replace('/bin/api, serve', `/bin/api, "${MARKUP}"`)}`;
const folder = mkdtempSync(join(tmpdir(), 'trimtab-'));

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Record<'approver' | 'operator' | 'cockpit', {page: Page, errors: string[]}>} */
let users;
before(async () => {
  const five = skewedCluster(folder, 5, ['shop', 'search']);
  const clusters = {
    five,
    owned: { ...five, owners: { shop: 'approvers' } },
    wide: skewedCluster(folder, 4000, Array.from({ length: 2000 }, (_, index) => `team-${index}`)),
    staging: { type: 'simulated', 'deploy-namespaces': ['gallery'] },
  };
  demo = await startDemo('--placement', '--settings', settingsFile(folder, { clusters }));
  users = {
    approver: await demo.logIn('approver', 'tasklist'),
    operator: await demo.logIn('operator', 'tasklist'),
    cockpit: await demo.logIn('operator', 'cockpit'),
  };
});
afterEach(() => assert.deepEqual(Object.values(users).flatMap((user) => user.errors.splice(0)), []));
after(async () => {
  await demo.stop();
  rmSync(folder, { recursive: true });
});

/** @param {string} runId */
async function planOf(runId) {
  const run = await demo.rest('operator', `/api/runs/${runId}?wait=60&until=waiting`);
  return demo.rest('operator', `/api/plans/${run.planId}`);
}

/** @param {{summary: string}} plan */
function openForm(plan) {
  return openApproval(users.approver.page, demo.address, plan);
}

/** @param {{id: string}} plan */
async function openInCockpit(plan) {
  const { page } = users.cockpit;
  await page.goto(`${demo.address}/camunda/app/cockpit/default/#/trimtab/plans/${plan.id}`);
  await page.getByRole('region', { name: `Plan ${plan.id}` }).waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {{runId: string}} plan
 */
async function approve(page, plan) {
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('button', { name: /^Approve \d+ action/ }).click();
  await page.locator('form.trimtab').waitFor({ state: 'detached' });
  assert.equal((await demo.rest('operator', `/api/runs/${plan.runId}?wait=120&until=ended`)).state, 'succeeded');
}

/**
 * Presses Start, and expects the form to stay with this refusal.
 * @param {Page} page
 * @param {string | RegExp} words
 */
async function refused(page, words) {
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByRole('alert').getByText(words).waitFor();
  assert.match(String(users.operator.errors.splice(0)), /^[^,]*status of 400[^,]*$/);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
}

/**
 * Each listed host's share of CPU, as in "node-1 76% → 51%".
 * @param {Page} page
 */
async function hostsOn(page) {
  const rows = await page.getByRole('table', { name: 'Hosts' }).locator('tbody tr').allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, ' ').replace(/ of .*/, ''));
}

/**
 * The same for the five hosts, from the moves alone: a pod is a quarter of a host, and an agent 1%.
 * @param {{beforeText: string, afterText: string}[]} moves
 */
function fiveHostsAfter(moves) {
  return [3, 3, 3, 1, 0].map((pods, index) => {
    const host = `node-${index + 1}`;
    const gain = moves.filter((move) => move.afterText.includes(host)).length - moves.filter((move) => move.beforeText.includes(host)).length;
    const share = (/** @type {number} */ held) => (held ? `${25 * held + 1}%` : '<1%');
    return `${host} ${share(pods)}${gain ? ` → ${share(pods + gain)}` : ''}`;
  });
}

test('hosts follow the ticks, and no cost is claimed for a part of the moves', async () => {
  const form = await openStart(users.operator.page, demo.address, 'Reassign containers');
  await form.locator('[name=cluster]').selectOption('five');
  await form.getByLabel('Host to drain').fill(MARKUP);
  await refused(form, `is '${MARKUP}', but must be the name of one node`);
  await form.getByLabel('Host to drain').fill('node-6');
  await form.getByRole('button', { name: 'Start', exact: true }).click();
  await form.getByRole('alert').getByText("The run made no plan. The cluster has no host 'node-6'.").waitFor();
  await form.getByLabel('Host to drain').fill('');
  const plan = await planOf(await start(form));

  const page = await openForm(plan);
  // The variance of 75, 75, 75, 25 and 0 percent of CPU is 1,000, and memory's is 9/16 of that.
  await page.getByText(/^1,56[23] → [\d.]+ points \(−[\d.]+%\)$/).waitFor();
  await page.getByText(/^\d+ → \d+ pairs/).waitFor();
  assert.deepEqual(await hostsOn(page), fiveHostsAfter(plan.actions));
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);

  await page.getByLabel(`Include ${plan.actions.length},`).uncheck();
  assert.deepEqual(await hostsOn(page), fiveHostsAfter(plan.actions.slice(0, -1)));
  assert.equal(await page.getByText('After: not known, with 1 of').count(), 2);
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('dialog').getByText('Imbalance: not known for a part of the plan.').waitFor();
  await page.getByRole('button', { name: 'Back' }).click();
});

test('each plan of a split run shows its own moves alone', async () => {
  const { runId } = await demo.planWaiting({ cluster: 'owned' }, REASSIGN);
  const plans = await demo.rest('operator', `/api/plans?instance=${runId}`);
  assert.equal(plans.length, 2);
  for (const plan of plans) {
    const page = await openInCockpit(plan);
    await page.getByText('counts this plan alone').waitFor();
    assert.deepEqual(await hostsOn(page), fiveHostsAfter(plan.actions));
  }
});

test('of 4,000 hosts, those that change come first, under a chart of them all', async () => {
  const page = await openForm(await demo.planWaiting({ cluster: 'wide' }, REASSIGN));
  await page.getByText(/The plan changes \d+ of 4,000 hosts/).waitFor();
  await page.getByRole('img', { name: /^CPU: fullest 76%/ }).waitFor();
  assert.equal((await hostsOn(page)).filter((host) => host.includes('→')).length, 10);
  await page.getByLabel('Filter hosts').fill('node-4000');
  assert.match(String(await hostsOn(page)), /^node-4000 <1%[^,]*$/);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
});

test('a drain marks its host, and says what must stay', async () => {
  const plan = await demo.planWaiting({ cluster: 'five', drain: 'node-1', maxMoves: '1' }, REASSIGN);
  const page = await openForm(plan);
  assert.equal((await hostsOn(page))[0], 'node-1 draining 76% → 51%');
  await page.getByRole('heading', { name: /^Must stay on node-1/ }).waitFor();
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('dialog').getByText(/^Must stay on node-1/).waitFor();
  await page.getByRole('button', { name: 'Back' }).click();
});

test('moves that were left out stay out of Cockpit and the command line', async () => {
  const plans = await demo.rest('operator', '/api/plans?cluster=demo');
  const plan = plans.find((/** @type {{kind: string}} */ one) => one.kind === REASSIGN);
  const form = await openForm(plan);
  await form.getByLabel(`Include ${plan.actions.length},`).uncheck();
  const ticked = await hostsOn(form);
  await approve(form, plan);

  const page = await openInCockpit(plan);
  assert.deepEqual(await hostsOn(page), ticked);
  assert.equal(await page.getByText('After: not known, with 1 of').count(), 2);
  assert.deepEqual(await accessibilityFaults(page, '.trimtab'), []);
  const shown = demo.command('approver', 'plans', 'show', plan.id).stdout.replace(/ +/g, ' ');
  for (const host of ticked) assert.ok(shown.includes(host.replace('→', '->')), `${host} in ${shown}`);
  assert.match(shown, /Imbalance not known, with 1 of the actions left out/);
});

test('an uploaded manifest is read to the letter, and deployed in part', async () => {
  const form = await openStart(users.operator.page, demo.address, 'Deploy containers');
  const upload = (/** @type {string} */ text) =>
    form.locator('[name=manifest]').setInputFiles({ name: 'app.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
  await form.locator('[name=cluster]').selectOption('staging');
  await upload(EXAMPLE.replace('args:', 'securityContext: {privileged: true}\n          args:'));
  await refused(form, /line 16.*privileged/i);
  await upload(EXAMPLE.replace('cpu: 500m', 'cpu: 500'));
  await form.getByRole('button', { name: 'Start', exact: true }).click();
  await form.getByRole('alert').getByText(/The run made no plan.*gallery\/web.*fits nowhere/).waitFor();
  await upload(MANIFEST);
  const plan = await planOf(await start(form));

  const page = await openForm(plan);
  const api = await page.locator('.trimtab-sheet', { hasText: 'gallery/api' }).first().innerText();
  for (const text of ['registry.example/gallery/api:2.4', MARKUP, 'gallery-api', 'volume database: gallery-database']) {
    assert.ok(api.includes(text), `${text} in ${api}`);
  }
  await page.getByText('Read manifest.yaml').click();
  await page.getByText(`# größe <U+202E> ${MARKUP}`).waitFor();
  await page.getByText(`SHA-256 ${createHash('sha256').update(MANIFEST).digest('hex')}`).waitFor();
  assert.equal(await downloaded(page.getByRole('link', { name: 'Download manifest.yaml' })), MANIFEST);
  assert.equal(await page.locator('form.trimtab img').count(), 0);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);

  await page.getByLabel(/^Include \d, gallery\/cache/).uncheck();
  await approve(page, plan);
  const cockpit = await openInCockpit(plan);
  await cockpit.getByRole('heading', { name: /gallery\/cache.*left out/ }).waitFor();
  await cockpit.locator('.trimtab-sheet').getByText(MARKUP).waitFor();
  assert.equal(await cockpit.locator('.trimtab img').count(), 0);
});

test('the command line sends a manifest, and shows what it would run', async () => {
  const file = join(folder, 'größe app.yaml');
  const deploy = () => demo.command('pipeline', 'start', 'deploy-containers', 'cluster=demo', `manifest=${file}`);
  const missing = deploy();
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /größe app.yaml/);

  writeFileSync(file, MANIFEST);
  const plan = await planOf(String(deploy().stdout.match(/Started the run (\S+)/)?.[1]));
  const shown = demo.command('approver', 'plans', 'show', plan.id).stdout;
  for (const text of [`| # größe <U+202E> ${MARKUP}`, 'api: registry.example/gallery/api:2.4', 'Service account  gallery-api', 'volume database: gallery-database']) {
    assert.ok(shown.includes(text), `${text} in ${shown}`);
  }
  assert.match(shown, /this plan alone\nImbalance +[\d.]+ -> [\d.]+ points.*\nCommunication +\d+ -> \d+ pairs/);
});
