import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { accessibilityFaults, LAUNCHER, startBrowser, watchErrors } from './demo.js';
import { oversizedCluster } from './traces.js';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const folder = mkdtempSync(join(tmpdir(), 'trimtab-'));
const { usage, requests } = oversizedCluster(folder, ['shop/web/app', MARKUP]);
const browser = await startBrowser();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

for (const [chart, ...command] of [
  ['Memory. Peak use: 477Mi to 484Mi.', 'rightsize', usage, '--requests', requests],
  ['Forecast to 95%', 'forecast', usage],
]) {
  test(`the report of ${command[0]} draws its charts with no network`, async () => {
    const report = join(folder, `${command[0]}.html`);
    execFileSync(LAUNCHER, [...command, '--model', 'last', '--report', report]);
    const page = await browser.newPage({ offline: true });
    const errors = watchErrors(page);
    await page.goto(pathToFileURL(report).href);
    await page.getByLabel('Filter series').fill('onerror');
    await page.getByRole('button', { name: MARKUP }).first().click();
    await page.getByRole('heading', { name: MARKUP }).waitFor();
    await page.getByRole('img', { name: chart }).waitFor();
    assert.deepEqual(await accessibilityFaults(page, 'body'), []);
    assert.deepEqual(errors, []);
  });
}

test('the report of place shows hosts before and after, and what fits nowhere', async () => {
  const report = join(folder, 'place.html');
  writeFileSync(join(folder, 'hosts.csv'), `host,cpu\na,4\n${MARKUP},4`);
  writeFileSync(join(folder, 'containers.csv'), 'container,cpu,host\nold,3,a\nnew,2,\nhuge,9,');
  assert.equal(spawnSync(LAUNCHER, ['place', folder, '--method', 'ca-wfd', '--report', report]).status, 3);
  const page = await browser.newPage({ offline: true });
  const errors = watchErrors(page);
  await page.goto(pathToFileURL(report).href);
  await page.getByRole('img', { name: 'Share of cpu in use' }).waitFor();
  await page.getByRole('row', { name: 'huge No host can take it' }).waitFor();
  await page.getByRole('row', { name: `${MARKUP} 0 ↑ 1 0.0% ↑ 50.0%` }).waitFor();
  assert.deepEqual(await accessibilityFaults(page, 'body'), []);
  assert.deepEqual(errors, []);
});
