// Migrating and creating VMs, and hosts' watts, as Tasklist, Cockpit and the command line show them.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { accessibilityFaults, startDemo } from './demo.js';
import { openApproval, openStart, start } from './tasklist.js';

/** @typedef {import('playwright-core').Page} Page */

const MARKUP = '<img src=x onerror=alert(1)>';

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Record<'approver' | 'operator' | 'cockpit', {page: Page, errors: string[]}>} */
let users;
/** @type {{id: string, summary: string, actions: {target: string}[]}} */
let migration;
before(async () => {
  // This demo starts soonest, as it trains no model of containers.
  demo = await startDemo('--placement');
  migration = await demo.planWaiting({ cluster: 'demo' }, 'migrate-vms');
  users = {
    approver: await demo.logIn('approver', 'tasklist'),
    operator: await demo.logIn('operator', 'tasklist'),
    cockpit: await demo.logIn('operator', 'cockpit'),
  };
});
afterEach(() => assert.deepEqual(Object.values(users).flatMap((user) => user.errors.splice(0)), []));
after(() => demo.stop());

/**
 * @param {Page} page
 * @param {string} table its label
 */
async function rowsOn(page, table = 'Watts of hosts') {
  const rows = await page.getByRole('table', { name: table }).locator('tbody tr').allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, ' ').trim());
}

/**
 * Each listed host's watts after the plan.
 * @param {Page} page
 */
async function wattsAfter(page) {
  const cells = await page.getByRole('table', { name: 'Watts of hosts' }).locator('tbody td:last-child').allInnerTexts();
  return cells.map((cell) => parseInt(cell));
}

/** @param {string} path under #/trimtab */
async function openCockpit(path) {
  const { page } = users.cockpit;
  await page.goto(`${demo.address}/camunda/app/cockpit/default/#/trimtab${path}`);
  return page;
}

/** A thousand hosts, of which the 500th is hot and the 600th unknown. */
function manyHosts() {
  return Array.from({ length: 1000 }, (_, index) => ({
    name: `host-${index + 1}`,
    watts: index === 599 ? null : index === 499 ? 900 : 250 + (index % 500),
    whyUnknown: index === 599 ? `Its BMC said ${MARKUP}` : null,
  }));
}

test('the watts after a migration follow the ticks, and each move has its charts', async () => {
  const page = await openApproval(users.approver.page, demo.address, migration);
  const [full, empty] = await rowsOn(page);
  assert.match(full, /^compute-1 8\d\d W over 8\d\d W (over trusted|not trusted) 800 W [67]\d\d W −\d+ W$/);
  assert.match(empty, /^compute-2 23\d W 23\d W trusted 800 W \d+ W \+\d+ W$/);
  await page.getByText('Over their limit: 1 of 2 hosts before, and 0 after.').waitFor();
  const whole = await wattsAfter(page);

  const last = migration.actions.length;
  /** @type {{watts: {shifts: {action: number, host: string, watts: number}[]}}} */
  const { watts } = await demo.rest('approver', `/api/plans/${migration.id}/overview`);
  await page.getByLabel(`Include ${last},`).uncheck();
  const part = await wattsAfter(page);
  await page.locator('.trimtab-costs').getByText(/^[\d.]+ → [\d.]+ W/).waitFor();
  assert.equal(await page.getByText('left out').count(), 0);
  for (const [row, host] of ['compute-1', 'compute-2'].entries()) {
    const shift = watts.shifts.find((one) => one.action === last && one.host === host);
    assert.ok(Math.abs(whole[row] - part[row] - Number(shift?.watts)) <= 1, `${whole} and ${part}`);
  }

  await page.getByRole('button', { name: migration.actions[0].target }).click();
  await page.getByRole('img', { name: /^compute-1\. Watts: .* Forecast: .* Limit: 800 W/ }).waitFor();
  await page.getByRole('img', { name: /^compute-2\./ }).waitFor();
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('dialog').getByText(/^Over their limit: 1 of 2 hosts before/).waitFor();
  await page.getByRole('button', { name: 'Back' }).click();

  const cockpit = await openCockpit(`/plans/${migration.id}`);
  await cockpit.getByText('Over their limit').waitFor();
  assert.deepEqual(await rowsOn(cockpit), [full, empty]);
  assert.match(demo.command('operator', 'plans', 'show', migration.id).stdout, new RegExp(`compute-1 +8\\d\\d W \\(over\\) .* 800 W +${whole[0]} W`));
});

test('of a thousand hosts in a plan, the hot and the unknown come first', async () => {
  const { page } = users.approver;
  const hosts = manyHosts().map(({ name, watts, whyUnknown }) => ({
    name,
    whyUnknown,
    draw: watts && { watts, forecast: 1, trusted: false, expected: watts, limit: 800 },
  }));
  const shifts = [{ action: 1, host: 'host-500', watts: -150 }, { action: 1, host: 'host-1', watts: 140 }];
  const json = { ...(await demo.rest('approver', `/api/plans/${migration.id}/overview`)), watts: { hosts, shifts } };
  await page.route('**/overview', (route) => route.fulfill({ json }), { times: 1 });
  await openApproval(page, demo.address, migration);

  await page.getByText('1 of 1,000 hosts before, and 0 after. The watts of 1 host are unknown.').waitFor();
  await page.getByRole('img', { name: /^Watts as a share/ }).waitFor();
  assert.deepEqual((await rowsOn(page)).slice(0, 3), [
    'host-500 900 W over 1 W not trusted 800 W 750 W −150 W',
    'host-1 250 W 1 W not trusted 800 W 390 W +140 W',
    `host-600 unknown – – Its BMC said ${MARKUP}`,
  ]);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
});

test('a VM is asked for in Tasklist, and approved onto the cool host', async () => {
  const form = await openStart(users.operator.page, demo.address, 'Create VMs');
  await form.locator('[name=template]').selectOption('large');
  await form.locator('[name=name]').fill('web');
  assert.deepEqual(await accessibilityFaults(form, 'form.trimtab'), []);
  const runId = await start(form);
  const { planId } = await demo.rest('operator', `/api/runs/${runId}?wait=60&until=waiting`);

  const page = await openApproval(users.approver.page, demo.address, await demo.rest('operator', `/api/plans/${planId}`));
  await page.getByText('Costs', { exact: true }).waitFor();
  await page.getByRole('columnheader', { name: 'Takes W' }).waitFor();
  assert.match((await rowsOn(page))[1], /^compute-2 23\d W .* \+\d+ W$/);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
  await page.getByRole('button', { name: 'Approve…' }).click();
  await page.getByRole('button', { name: /^Approve 1 action/ }).click();
  await page.locator('form.trimtab').waitFor({ state: 'detached' });

  const run = await demo.rest('operator', `/api/runs/${runId}?wait=60&until=ended`);
  assert.deepEqual([run.state, run.results.vms[0].host], ['succeeded', 'compute-2']);
});

test('the Power page lists each host, and draws its last day', async () => {
  const page = await openCockpit('');
  await page.getByRole('link', { name: 'Power of hosts' }).click();
  const panel = page.getByRole('region', { name: 'demo' });
  await panel.getByRole('button', { name: 'Chart of compute-1' }).click();
  await panel.getByRole('img', { name: /^compute-1\. Watts: .* Forecast: .* Limit: 800 W/ }).waitFor();
  assert.match((await rowsOn(page, 'Hosts of demo'))[0], /^compute-1 8\d\d W over 8\d\d W .*trusted 800 W 1\d\d% simulated BMC \d+ minutes? Chart$/);
  assert.deepEqual(await accessibilityFaults(page, '.trimtab-page'), []);

  const hosts = manyHosts().map((host) => ({ ...host, limitWatts: 800, source: host.watts && 'DCMI', ageSeconds: 130 }));
  await page.route('**/api/power', (route) => route.fulfill({ json: [{ cluster: 'demo', hosts }] }));
  await panel.getByText('on 999 hosts that answered').waitFor();
  assert.deepEqual((await rowsOn(page, 'Hosts of demo')).slice(0, 2), [
    'host-500 900 W over none yet 800 W 113% DCMI 2 minutes Chart',
    `host-600 unknown – 800 W – Its BMC said ${MARKUP} 2 minutes Chart`,
  ]);
});

test('a first reading is drawn within an hour, with its limit', async () => {
  const { page } = users.cockpit;
  await page.unroute('**/api/power');
  const json = await demo.rest('operator', '/api/power/picture?cluster=demo&host=compute-2');
  json.charts[0].series = [
    { label: 'Watts', shape: 'line', times: [Date.UTC(2026, 0, 1, 12) / 1000], values: [300] },
    { label: 'Limit', shape: 'level', values: [800] },
  ];
  await page.route('**/api/power/picture*', (route) => route.fulfill({ json }));
  await openCockpit('/power');
  await page.reload();
  await page.getByRole('button', { name: 'Chart of compute-2' }).click();
  await page.getByRole('img', { name: /^compute-2\. Watts: 300 W/ }).press('ArrowRight');
  await page.getByText('Jan 1 12:30').waitFor();
});

test('pages that load at the same moment may each run their scripts', async () => {
  const answers = await Promise.all(Array.from({ length: 40 }, () => fetch(`${demo.address}/camunda/app/tasklist/default/`)));
  for (const answer of answers) {
    const nonces = [...(await answer.text()).matchAll(/nonce="(.+?)"/g)].map((found) => found[1]);
    assert.deepEqual([...new Set(nonces)], [answer.headers.get('Content-Security-Policy')?.match(/'nonce-(.+?)'/)?.[1]]);
  }
});
