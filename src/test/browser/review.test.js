import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { accessibilityFaults, startDemo } from './demo.js';

const OBJECT = '<img src=x onerror=f()>{{7*7}}';
const KEPT = '<b>kept & "odd"';
const DROPPED = 'dropped';

const folder = mkdtempSync(join(tmpdir(), 'trimtab-review-'));
const [raw, out] = ['raw', 'out'].map((name) => join(folder, name));

/** @type {Awaited<ReturnType<typeof startDemo>>} */
let demo;
before(async () => {
  [raw, out].forEach((one) => mkdirSync(one));
  const settings = join(folder, 'settings.yml');
  writeFileSync(settings, JSON.stringify({ trimtab: { observations: { inputs: { night: raw }, outputs: { results: out } } } }));
  demo = await startDemo('--settings', settings);
  const files = [KEPT, DROPPED].map((name) => join(raw, `${name}.fits`));
  demo.java(fileURLToPath(new URL('Observations.java', import.meta.url)), OBJECT, ...files);
});
after(async () => {
  await demo.stop();
  rmSync(folder, { recursive: true });
});

test('an operator starts a batch, and a reviewer redoes, accepts and discards its results', async () => {
  const { page: desk, errors: startErrors } = await demo.logIn('operator', 'tasklist');
  await desk.getByText('Start process', { exact: true }).click();
  await desk.getByRole('dialog').getByText('Preprocess an observation').click();
  await desk.getByText('Calibration options').click();
  await desk.locator('[name=baseline]').fill('1');
  await desk.locator('[name=input]').fill('night');
  await desk.locator('[name=output]').fill('results');
  const started = desk.waitForResponse(/\/start$/);
  await desk.getByRole('button', { name: 'Start', exact: true }).click();
  const { id } = await (await started).json();
  assert.deepEqual(startErrors, []);

  const { page, errors } = await demo.logIn('reviewer', 'tasklist');
  /** @param {string} name */
  async function openReview(name) {
    const link = page.getByRole('link', { name: `Review ${OBJECT} in night/${name}.fits` });
    for (let tries = 0; !(await link.isVisible()) && tries < 40; tries++) {
      await page.getByText('Observations to review').first().click();
      await page.waitForTimeout(500);
    }
    await link.click();
    await page.locator('form.trimtab canvas').first().waitFor();
  }
  /**
   * @param {string} verb
   * @param {() => Promise<void>} [fillIn]
   */
  async function answer(verb, fillIn) {
    await page.getByRole('button', { name: `${verb}…` }).click();
    await fillIn?.();
    await page.getByRole('button', { name: `${verb} it` }).click();
    await page.locator('form.trimtab').waitFor({ state: 'detached' });
  }

  await openReview(KEPT);
  const form = page.locator('form.trimtab');
  await form.getByText(OBJECT, { exact: true }).waitFor();
  await form.getByText(`night/${KEPT}.fits`, { exact: true }).waitFor();
  assert.match(await form.getByRole('list', { name: 'Doubts' }).innerText(), /times what the radiometer equation gives/);
  assert.equal(await form.locator('img, b').count(), 0);
  assert.deepEqual(await accessibilityFaults(page, 'form.trimtab'), []);
  await answer('Redo', async () => {
    assert.equal(await page.locator('[name=baseline]').inputValue(), '1');
    await page.locator('[name=smooth]').fill('4');
  });

  await openReview(DROPPED);
  await answer('Discard');
  await openReview(KEPT);
  await form.getByText('baseline 1, smooth 4').waitFor();
  await answer('Accept');

  const run = await demo.rest('operator', `/api/runs/${id}?wait=30&until=ended`);
  assert.match(run.reason, /^2 observations: 1 published, 1 discarded\./);
  assert.deepEqual(readdirSync(out).sort(), ['.trimtab-staging', `${KEPT}.calibrated.fits`, `${KEPT}.calibrated.fits.svg`]);
  assert.equal(readdirSync(raw).length, 2);
  assert.deepEqual(errors, []);
});
