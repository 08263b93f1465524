// Times how long Tasklist takes to open a plan of 5,000 actions against one of 50: from the click on
// the task until the table, its totals and the buttons are there.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDemo } from '../src/test/browser/demo.js';
import { oversizedCluster, settingsFile } from '../src/test/browser/traces.js';

const SIZES = [50, 5000];
const ROUNDS = 9;

/**
 * Runs in the page, so that the driver's polling adds nothing.
 * @param {HTMLElement} link
 * @returns {Promise<number>}
 */
function timeOpening(link) {
  const page = link.ownerDocument;
  const began = performance.now();
  link.click();
  return new Promise((resolve) => {
    const look = () =>
      page.querySelector('.trimtab-answer .trimtab-primary')
        ? setTimeout(() => resolve(performance.now() - began))
        : page.defaultView?.requestAnimationFrame(look);
    look();
  });
}

const folder = mkdtempSync(join(tmpdir(), 'trimtab-'));
/** @param {number} size */
const names = (size) => Array.from({ length: size }, (_, index) => `team-${index % 40}/service-${index}/app`);
const clusters = Object.fromEntries(SIZES.map((size) => [`of${size}`, oversizedCluster(folder, names(size))]));
const demo = await startDemo('--settings', settingsFile(folder, { clusters, limits: { 'max-actions': Math.max(...SIZES) } }));
try {
  for (const size of SIZES) await demo.planWaiting({ cluster: `of${size}`, model: 'last' });
  const { page } = await demo.logIn('approver', 'tasklist');
  /** @type {number[][]} */
  const times = SIZES.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, size] of SIZES.entries()) {
      await page.goto(`${demo.address}/camunda/app/tasklist/default/`, { waitUntil: 'networkidle' });
      times[index].push(await page.getByRole('link', { name: `Resize ${size} containers` }).evaluate(timeOpening));
    }
  }
  const medians = times.map((all) => all.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2]);
  SIZES.forEach((size, index) => console.log(`${size} actions: median ${Math.round(medians[index])} ms of ${times[index].map(Math.round)}`));
  console.log(`Ratio: ${(medians[1] / medians[0]).toFixed(2)}`);
} finally {
  await demo.stop();
  rmSync(folder, { recursive: true });
}
