import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startDemo } from './demo.js';

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
before(async () => {
  demo = await startDemo();
});
after(() => demo.stop());

/** @param {Record<string, {value: string}>} variables */
async function planWaiting(variables) {
  const start = '/engine-rest/process-definition/key/right-size-containers/start';
  const { id } = await demo.rest('pipeline', start, { variables: { cluster: { value: 'demo' }, ...variables } });
  const run = await demo.rest('pipeline', `/api/runs/${id}?wait=30&until=waiting`);
  return demo.rest('pipeline', `/api/plans/${run.planId}`);
}

/** @param {{summary: string}} plan */
async function openForm(plan) {
  const session = await demo.logIn('approver', 'tasklist');
  await session.page.getByRole('link', { name: plan.summary }).click();
  await session.page.getByText('Claim', { exact: true }).click();
  await session.page.locator('button:enabled', { hasText: 'Complete' }).waitFor();
  await session.page.getByText('actions ticked').waitFor();
  return session;
}

test('an answer is required, and a rejection keeps its comment as text', async () => {
  const plan = await planWaiting({ namespace: { value: 'pipeline' }, model: { value: 'last' } });
  const { page } = await openForm(plan);
  const complete = page.getByRole('button', { name: 'Complete' });
  await complete.click();
  await page.getByText("Set the variable 'decision' to approve or reject").waitFor();
  await page.locator('.alert button.close:visible').click();

  const comment = '<img src=x onerror=alert(1)> ${1+1} {{1+1}}';
  await page.getByLabel('Reject the plan').check();
  await page.getByLabel('Comment').and(page.locator('textarea')).fill(comment);
  await complete.click();

  const run = await demo.rest('pipeline', `/api/runs/${plan.runId}?wait=30`);
  assert.equal(run.reason, `The plan is rejected. Rejected by approver: ${comment}`);
});

test('an approver approves part of a plan, and the workload that misbehaves is rolled back', async () => {
  const plan = await planWaiting({});
  const { page, errors } = await openForm(plan);
  for (const action of plan.actions) {
    const row = await page.getByRole('row').filter({ hasText: action.target }).innerText();
    for (const shown of [action.beforeText, action.afterText, action.why]) assert.ok(row.includes(shown), row);
  }
  const last = plan.actions.at(-1);
  await page.getByLabel(`Include ${last.target}`).uncheck();
  await page.getByText(`${last.number - 1} of ${last.number} actions ticked`).waitFor();
  await page.getByLabel('Approve the ticked actions').check();
  await page.getByRole('button', { name: 'Complete' }).click();

  await demo.rest('pipeline', `/api/runs/${plan.runId}?wait=120`);
  /** @type {{state: string, actions: {state: string}[]}} */
  const ended = await demo.rest('approver', `/api/plans/${plan.id}`);
  assert.equal(ended.state, 'partly-applied');
  assert.deepEqual(
    ended.actions.map((action) => action.state).filter((state) => state !== 'verified'),
    ['undone', 'excluded'],
  );
  assert.match(demo.output(), /action undone .* OOM-killed/);
  assert.deepEqual(errors, []);
});

test('an operator finds the processes in Cockpit', async () => {
  const { page, errors } = await demo.logIn('operator', 'cockpit');
  await page.goto(`${demo.address}/camunda/app/cockpit/default/#/processes`);
  await page.getByRole('link', { name: 'Carry out a plan' }).click();
  await page.getByText('Look, then apply').waitFor();
  assert.deepEqual(errors, []);
});
