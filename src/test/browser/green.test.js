// An epoch's timeline and dispatched jobs, as Tasklist, Cockpit and the command line show them.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { accessibilityFaults, startDemo } from './demo.js';
import { openApproval, openStart, start } from './tasklist.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {{target: string, start: number, atOnce: number}} Bar */

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Record<'approver' | 'operator' | 'cockpit', {page: Page, errors: string[]}>} */
let users;
/** @type {{id: string, summary: string}} */
let epoch;
/** @type {{lanes: {series: {times: number[]}[]}[], jobs: Bar[], totals: {what: string, before: number, after: number}[]}} */
let timeline;
before(async () => {
  // This demo starts soonest, as it trains no model of containers.
  demo = await startDemo('--placement');
  epoch = await demo.planWaiting({ cluster: 'demo', goal: 'cost' }, 'plan-green-epoch');
  timeline = (await demo.rest('approver', `/api/plans/${epoch.id}/overview`)).timeline;
  users = {
    approver: await demo.logIn('approver', 'tasklist'),
    operator: await demo.logIn('operator', 'tasklist'),
    cockpit: await demo.logIn('operator', 'cockpit'),
  };
});
afterEach(() => assert.deepEqual(Object.values(users).flatMap((user) => user.errors.splice(0)), []));
after(() => demo.stop());

/** @param {import('playwright-core').Locator} part */
async function boxOf(part) {
  return /** @type {{x: number, width: number}} */ (await part.boundingBox());
}

/**
 * The time under the left end of a job's bar, by the axis of the first chart.
 * @param {Page} page
 * @param {Bar} job
 */
async function drawnStart(page, job) {
  const { times } = timeline.lanes[0].series[0];
  await page.getByRole('table', { name: 'Jobs over time' }).waitFor();
  const filter = page.getByLabel('Filter jobs over time');
  if (await filter.isVisible()) await filter.fill(job.target);
  const axis = await boxOf(page.getByRole('img', { name: /^Power\./ }));
  const bar = await boxOf(page.locator('.trimtab-runs tr', { hasText: job.target }).locator('.trimtab-run'));
  return times[0] + ((bar.x - axis.x) / axis.width) * (times[times.length - 1] - times[0]);
}

test('an epoch shows sun, price, load, battery and jobs on one axis, and its saving', async () => {
  const page = await openApproval(users.approver.page, demo.address, epoch);

  const lanes = [/^Power\. Load: .* Load if run at once: .* Sun: /, /^Price of a kWh\./, /^Battery\./];
  const boxes = await Promise.all(lanes.map((name) => boxOf(page.getByRole('img', { name }))));
  assert.equal(new Set(boxes.map(({ x, width }) => `${x} ${width}`)).size, 1);
  const energy = await page.getByRole('table', { name: 'Energy' }).locator('tbody td:first-child').allInnerTexts();
  assert.deepEqual(energy.map((text) => text.split(' ')[0]), ['Grid', 'Solar', 'Battery', 'Wasted', 'Cost', 'Carbon']);
  assert.match(await page.locator('.trimtab-costs').innerText(), /Cost\s+\S+ → \S+ EUR \(−/);
  assert.deepEqual(await accessibilityFaults(page, '.trimtab-page'), []);
});

test('a deferred job is drawn at its start, and where it would run at once if it is unticked', async () => {
  const { page } = users.approver;
  const [job] = [...timeline.jobs].sort((a, b) => b.start - b.atOnce - (a.start - a.atOnce));
  const fewPixels = 900;
  assert.ok(job.start - job.atOnce > 2 * fewPixels);

  assert.ok(Math.abs((await drawnStart(page, job)) - job.start) < fewPixels);
  await page.getByLabel('Filter actions').fill(job.target);
  await page.getByRole('checkbox', { name: job.target }).uncheck();

  assert.ok(Math.abs((await drawnStart(page, job)) - job.atOnce) < fewPixels);
  await page.getByText('The charts and totals count every action').waitFor();
});

test('the command line prints where the energy comes from', () => {
  const { stdout } = demo.command('operator', 'plans', 'show', epoch.id);

  assert.match(stdout, /Energy +At once +With every action\nGrid +[\d.]+ kWh +[\d.]+ kWh\nSolar/);
});

test('a job that is started in Tasklist waits in Cockpit, where it can be cancelled', async () => {
  const form = await openStart(users.operator.page, demo.address, 'Run a job');
  await form.getByRole('combobox', { name: /^Type/ }).selectOption('tiles');
  await form.getByRole('spinbutton', { name: /^Size/ }).fill('123');
  const run = await start(form);

  const { page } = users.cockpit;
  await page.goto(`${demo.address}/camunda/app/cockpit/default/#/trimtab/jobs`);
  await page.getByRole('button', { name: 'Cancel tiles of size 123' }).click();
  await page.getByRole('button', { name: 'Cancel the job' }).click();

  await page.getByRole('table', { name: 'Ended jobs' }).getByRole('row', { name: /tiles of size 123.*cancelled/ }).waitFor();
  assert.equal((await demo.rest('operator', `/api/runs/${run}`)).state, 'failed');
  assert.deepEqual(await accessibilityFaults(page, '.trimtab-page'), []);
});
