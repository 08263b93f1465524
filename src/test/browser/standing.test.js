import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { accessibilityFaults, startDemo } from './demo.js';

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
before(async () => {
  demo = await startDemo('--follow');
});
after(() => demo.stop());

test('an operator asks for a standing approval in Tasklist', async () => {
  const { page, errors } = await demo.logIn('operator', 'tasklist');
  await page.getByText('Start process', { exact: true }).click();
  await page.getByRole('dialog').getByText('Ask for a standing approval').click();
  await page.locator('[name=cluster]').selectOption('demo');
  await page.locator('[name=kind]').selectOption('right-size-containers');
  await page.locator('[name=namespace]').fill('shop');
  await page.locator('[name=maxShrink]').fill('25');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByText('The process has been started').waitFor();

  const [asked] = await demo.rest('operator', '/api/standing-approvals');
  assert.match(asked.terms, /shop in demo .* 100 changes an hour, each at most 25% down/);
  assert.deepEqual(errors, []);

  const { page: late } = await demo.logIn('approver', 'tasklist');
  await late.getByRole('link', { name: /Standing approval.*for operator/ }).click();
  await late.getByRole('button', { name: 'Grant…' }).click();
  await demo.rest('operator', `/api/runs/${asked.id}`, undefined, 'DELETE');
  await late.getByRole('button', { name: 'Grant it' }).click();
  await late.getByRole('alert').getByText('Your answer came too late. The standing approval is refused.').waitFor();
  await late.close();
});

test('once it is granted the schedule follows the load, until it is revoked', async () => {
  const { page, errors } = await demo.logIn('approver', 'tasklist');
  await page.getByRole('link', { name: /Standing approval.*for pipeline/ }).click();
  await page.getByText(/^Let right-size-containers change anything in demo/).waitFor();
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
  await page.getByRole('button', { name: 'Grant…' }).click();
  await page.getByRole('button', { name: 'Grant it' }).click();

  let plans = [];
  for (let tries = 0; plans.length < 2 && tries < 120; tries++) {
    await sleep(1000);
    plans = await demo.rest('approver', '/api/plans?state=verified');
  }
  assert.ok(plans.length >= 2, demo.output());
  assert.match(plans[0].forecast, /emd-lstm \(version \d+\)/);
  const path = `/api/standing-approvals/${plans[0].standingApprovalId}`;
  assert.equal((await demo.rest('worker', path, undefined, 'DELETE')).type, 'Refusal');
  assert.equal((await demo.rest('approver', path, undefined, 'DELETE')).state, 'revoked');
  assert.deepEqual(errors, []);
});
