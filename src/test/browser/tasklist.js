// What users do in Tasklist, whatever the process.

import { readFileSync } from 'node:fs';

/** @typedef {import('playwright-core').Page} Page */

/**
 * @param {Page} page
 * @param {string} address of the server
 * @param {{summary: string}} plan
 */
export async function openApproval(page, address, plan) {
  await page.goto(`${address}/camunda/app/tasklist/default/`);
  await page.getByRole('link', { name: plan.summary }).click();
  await page.getByText(/actions? ticked/).waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {string} address of the server
 * @param {string} name of the process
 */
export async function openStart(page, address, name) {
  await page.goto(`${address}/camunda/app/tasklist/default/`);
  await page.getByText('Start process', { exact: true }).click();
  await page.getByRole('dialog').getByText(name).click();
  await page.locator('form.trimtab option').first().waitFor({ state: 'attached' });
  return page;
}

/**
 * Submits the open start form, and resolves to the run's id.
 * @param {Page} page
 */
export async function start(page) {
  const answer = page.waitForResponse(/\/start$/);
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  const { id } = await (await answer).json();
  await page.getByText('The process has been started').waitFor();
  return id;
}

/** @param {import('playwright-core').Locator} control */
export async function downloaded(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return readFileSync(await download.path(), 'utf8');
}
