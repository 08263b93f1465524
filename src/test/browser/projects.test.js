// The tests follow one another: each takes the project a stage further.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { accessibilityFaults, startDemo } from './demo.js';
import { downloaded, openStart } from './tasklist.js';

/** @typedef {import('playwright-core').Page} Page */

const MARKUP = '<img src=x onerror=f()> {{7*7}}';
const TITLE = `Quasar lenses ${MARKUP}`;
const COMMENT = `Justify the hexadecapole ${MARKUP}`;
const RESULTS = `Found nine doubles ${MARKUP}`;
const PLAN = '<b>plan 计划.html';

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
/** @type {Map<string, {page: Page, errors: string[]}>} */
const sessions = new Map();
let id = '';
let broken = false;

before(async () => (demo = await startDemo()));
after(() => demo.stop());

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
    assert.deepEqual([...sessions.values()].flatMap(({ errors }) => errors), []);
    broken = false;
  });
}

/** @param {string} user */
async function pageOf(user) {
  const session = sessions.get(user) ?? (await demo.logIn(user, 'tasklist'));
  sessions.set(user, session);
  return session.page;
}

/**
 * The browser logs each refusal as an error.
 * @param {string} user
 * @param {number} status
 */
function expectRefusal(user, status) {
  const errors = sessions.get(user)?.errors.splice(0) ?? [];
  assert.deepEqual([...new Set(errors.map((error) => error.match(/status of (\d+)/)?.[1]))], [`${status}`]);
}

/**
 * @template Found
 * @param {() => Promise<Found>} look
 */
async function eventually(look) {
  for (let tries = 0; tries < 100; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(200);
  }
  assert.fail(`It never came about: ${look}`);
}

/**
 * @param {string} user
 * @param {string} start of the task's name
 */
async function openTask(user, start, word = 'Quasar') {
  const query = new URLSearchParams({ nameLike: `${start}%${word}%` });
  const { name } = await eventually(async () => (await demo.rest(user, `/engine-rest/task?${query}`))[0]);
  const page = await pageOf(user);
  await page.goto(`${demo.address}/camunda/app/tasklist/default/#/projects`);
  await page.getByRole('link', { name: 'My tasks' }).click();
  await page.locator('.tasks-list').getByRole('link', { name }).click();
  await page.getByRole('group', { name: 'Your answer' }).waitFor();
  return page;
}

/**
 * Clicks in turn, and waits for the form to close.
 * @param {Page} page
 * @param {(string | RegExp)[]} names of buttons
 */
async function answer(page, ...names) {
  for (const name of names) await page.locator('form.trimtab').getByRole('button', { name, exact: true }).click();
  await page.locator('form.trimtab').waitFor({ state: 'detached' });
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {string} name
 */
function attach(page, label, name, buffer = Buffer.from(`Content of ${name}`)) {
  return page.getByLabel(label).and(page.locator('[type=file]')).setInputFiles({ name, mimeType: 'text/html', buffer });
}

/**
 * @param {Page} page
 * @param {string} words
 */
async function search(page, words) {
  const shown = await page.getByRole('search').elementHandle();
  await page.getByLabel('Keywords').fill(words);
  await page.keyboard.press('Enter');
  await shown?.waitForElementState('hidden');
  await page.getByRole('search').waitFor();
  return page.locator('.trimtab-hits > li');
}

/** @param {Page} page */
async function assertAccessibleText(page) {
  assert.equal(await page.locator('.trimtab :is(img, b), .notifications-panel img').count(), 0);
  assert.deepEqual(await accessibilityFaults(page, '.trimtab'), []);
}

step('the demo has a project at each stage, and its logins', async () => {
  /** @type {{byState: {key: string}[]}} */
  const { byState } = await demo.rest('applicant', '/api/projects/statistics');
  assert.deepEqual(byState.map(({ key }) => key), ['draft', 'with-mentor', 'in-review', 'returned', 'active', 'finished']);
  assert.match(demo.output(), /applicant=.*applicant2=.*mentor=.*college=.*university=.*enterprise=/s);
});

step('an applicant saves a draft with a file, and a refusal loses nothing and makes no second draft', async () => {
  const page = await openStart(await pageOf('applicant'), demo.address, 'Apply for a project');
  const form = page.locator('form.trimtab');
  const today = new Date().toISOString().slice(0, 10);
  const fields = { title: TITLE, summary: 'Finds lensed quasars.', field: 'Optics', team: 'observer', start: today, end: '2020-01-01', cores: '40', memoryGib: '16', coreHours: '900' };
  for (const [name, value] of Object.entries(fields)) await form.locator(`[name=${name}]`).fill(value);
  await attach(page, 'Attachments', 'huge.bin', Buffer.alloc(10 * 2 ** 20 + 1));
  await form.getByText('huge.bin is not attached: it is larger than 10 MB.').waitFor();
  await attach(page, 'Attachments', PLAN.replace('plan', 'old'));
  await form.getByRole('button', { name: 'Submit' }).click();
  await form.getByText(/The end, 2020-01-01, is before the start.* kept as a draft/).waitFor();
  expectRefusal('applicant', 400);
  for (const [name, value] of Object.entries(fields)) assert.equal(await form.locator(`[name=${name}]`).inputValue(), value);
  await assertAccessibleText(page);

  await page.getByLabel('Last day').fill(new Date(Date.now() + 30 * 86400e3).toISOString().slice(0, 10));
  await answer(page, 'Save as draft');
  const drafts = await demo.rest('applicant', '/api/projects?q=quasar');
  assert.deepEqual(drafts.map((/** @type {{title: string, state: string}} */ { title, state }) => [title, state]), [[TITLE, 'draft']]);
  id = drafts[0].id;
  // Tasklist's notice would lie over the next form's buttons until it fades.
  await page.locator('.page-notifications .alert', { hasText: TITLE }).getByRole('button', { name: '×' }).click();

  await openTask('applicant', 'Edit');
  await form.getByRole('button', { name: /^Remove <b>old/ }).click();
  await attach(page, 'Attachments', PLAN);
  await answer(page, 'Submit');
});

step('the mentor reads the file and returns the project, which comes back with its history', async () => {
  const mentor = await openTask('mentor', 'Review');
  assert.deepEqual(await mentor.getByRole('region', { name: 'Attachments' }).getByRole('link').allInnerTexts(), [PLAN]);
  assert.equal(await downloaded(mentor.getByRole('link', { name: PLAN })), `Content of ${PLAN}`);
  await mentor.getByRole('button', { name: 'Return…' }).click();
  assert.equal(await mentor.locator('dialog').count(), 0, 'A return needs a comment.');
  await mentor.getByLabel('Your comment').fill(COMMENT);
  await answer(mentor, 'Return…', 'Return it');

  const page = await pageOf('applicant');
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  await page.getByLabel('State').selectOption('Returned');
  await page.getByRole('link', { name: 'Clear' }).waitFor();
  await page.getByRole('link', { name: TITLE }).click();
  await page.getByRole('link', { name: 'Edit it' }).click();
  await page.getByRole('note').getByText(COMMENT).waitFor();
  await assertAccessibleText(page);
  await page.getByLabel('Core-hours').fill('800');
  await answer(page, 'Submit again');

  await openTask('mentor', 'Review');
  await mentor.getByRole('region', { name: 'History' }).getByText(COMMENT).waitFor();
  await mentor.getByText('800 core-hours on demo').waitFor();
  await assertAccessibleText(mentor);
  await answer(mentor, 'Approve…', 'Approve it');
});

step('three bodies approve it, and an approver grants its share', async () => {
  for (const body of ['enterprise', 'college', 'university']) {
    await answer(await openTask(body, `Review for the ${body}`), 'Approve…', 'Approve it');
  }
  await answer(await openTask('approver', 'Grant 40 cores'), 'Approve…', /^Approve 1 action/);
  await eventually(async () => (await demo.rest('applicant', `/api/projects/${id}`)).state === 'active');
});

step('after the end date the applicant reports and publishes, and the quota is withdrawn', async () => {
  const timer = await eventually(async () => (await demo.rest('admin', `/engine-rest/job?processInstanceId=${id}&activityId=end-date`))[0]);
  assert.equal((await demo.call('admin', `/engine-rest/job/${timer.id}/execute`, {})).status, 204);
  const page = await openTask('applicant', 'Report');
  await page.locator('[name=results]').fill(RESULTS);
  await attach(page, 'Files', 'lenses.csv');
  await page.getByLabel('Publish in the showcase').check();
  await assertAccessibleText(page);
  await answer(page, 'Report…', 'Report and publish');
  await answer(await openTask('approver', 'Withdraw'), 'Approve…', /^Approve 1 action/);
  await eventually(async () => JSON.stringify(await demo.rest('applicant', `/api/projects/${id}`)).includes('"withdrawn"'));
});

step('the applicant finds it by a mistyped word of a review, and another project in Chinese', async () => {
  const page = await pageOf('applicant');
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  assert.match(await (await search(page, '射电干扰')).locator('h2 mark').first().innerText(), /射电/);
  assert.deepEqual(await (await search(page, 'hexadecapol')).locator('mark').allInnerTexts(), ['hexadecapole']);
  await assertAccessibleText(page);
  await page.getByRole('link', { name: TITLE }).click();
  await page.getByRole('row', { name: /^Core-hours 800/ }).waitFor();
  assert.equal(await page.getByRole('region', { name: 'History' }).getByText('Approved', { exact: true }).count(), 4);
  await assertAccessibleText(page);
});

step('a second applicant sees only the exhibit, and only while it is published', async () => {
  const page = await pageOf('applicant2');
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  assert.equal(await (await search(page, 'hexadecapole')).count(), 0);
  await page.getByRole('link', { name: 'Statistics' }).click();
  assert.doesNotMatch(await page.getByRole('table', { name: 'By field' }).innerText(), /Optics/);
  await page.getByRole('link', { name: 'Showcase', exact: true }).click();
  await page.getByText(RESULTS).waitFor();
  await assertAccessibleText(page);
  await page.getByRole('link', { name: TITLE }).click();
  const sheet = page.getByRole('article');
  assert.equal(await downloaded(sheet.getByRole('link')), 'Content of lenses.csv');
  assert.doesNotMatch(await sheet.innerText(), /hexadecapole|mentor|applicant|cores|publish…/i);
  const [plan] = (await demo.rest('applicant', `/api/projects/${id}`)).attachments;
  assert.equal((await demo.call('applicant2', `/api/projects/${id}/attachments/${plan.id}`)).status, 404);

  const owner = await pageOf('applicant');
  await owner.getByRole('button', { name: 'Unpublish…' }).click();
  await owner.getByRole('button', { name: 'Unpublish them' }).click();
  await owner.getByRole('button', { name: 'Publish…', exact: true }).waitFor();
  await page.reload();
  await page.getByText('There is no such project').waitFor();
  expectRefusal('applicant2', 404);
});

step('an applicant cancels a project, and the mentor who had it open is told', async () => {
  const mentor = await openTask('mentor', 'Review', 'catalysts');
  const page = await pageOf('applicant');
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  await page.getByRole('link', { name: 'Screen catalysts' }).click();
  await page.getByRole('button', { name: 'Cancel the project…' }).click();
  await page.getByRole('button', { name: 'Cancel it' }).click();
  await page.getByRole('region', { name: 'History' }).getByText('Cancelled', { exact: true }).waitFor();
  await mentor.getByRole('button', { name: 'Approve…' }).click();
  await mentor.getByRole('button', { name: 'Approve it' }).click();
  await mentor.getByText('This task has ended meanwhile').waitFor();
  await mentor.close();
  const { errors } = sessions.get('mentor') ?? assert.fail();
  assert.deepEqual(errors.splice(0).filter((error) => !/status of (404|500).*\/task\//.test(error)), [], 'Only the task is missed.');
});

step('an operator gets from Cockpit to the statistics, and pages through the projects', async () => {
  const { page, errors } = await demo.logIn('operator', 'cockpit');
  await page.getByRole('link', { name: 'Open the Trimtab page' }).click();
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  await page.getByRole('link', { name: 'Statistics' }).click();
  await page.getByRole('row', { name: /^Optics 1 1 under an hour .* of 40 .* of 16 .* of 800$/ }).waitFor();
  await page.getByRole('img', { name: /^Core-hours\. Granted/ }).waitFor();
  await assertAccessibleText(page);

  const { title, summary, mentor, start, end, cluster, wanted } = await demo.rest('applicant', `/api/projects/${id}`);
  const values = { title, summary, field: 'Optics', mentor, start, end, cluster, ...wanted };
  const variables = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value: `${value}` }]));
  for (let made = 0; made < 10; made++) await demo.call('applicant2', '/engine-rest/process-definition/key/review-project/start', { variables });
  await page.getByRole('link', { name: 'Optics' }).click();
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('11 to 11').waitFor();
  await page.goBack();
  await page.getByText('1 to 10').waitFor();
  assert.deepEqual(errors, []);
});
