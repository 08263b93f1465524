// Starts `./trimtab demo` and a real Chromium for a test.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

export const LAUNCHER = fileURLToPath(new URL('../../../trimtab', import.meta.url));

export function startBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim() });
}

/**
 * Collects script and content-security errors from now on.
 * @param {import('playwright-core').Page} page
 */
export function watchErrors(page) {
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`));
  return errors;
}

/**
 * What axe-core finds wrong within the elements that a selector matches.
 * @param {import('playwright-core').Page} page
 * @param {string} selector
 * @returns {Promise<string[]>}
 */
export async function accessibilityFaults(page, selector) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate(`axe.run(${JSON.stringify(selector)})`);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/**
 * Resolves once a task is waiting.
 * @param {string[]} flags
 */
export async function startDemo(...flags) {
  const server = spawn(LAUNCHER, ['demo', '--port', '0', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  await new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error(`The demo ended:\n${output}`)));
    createInterface(server.stdout).on('line', (line) => {
      output += `${line}\n`;
      if (line.includes('. Open Tasklist, log in as approver')) resolve(undefined);
    });
  });
  const address = String(output.match(/running at (\S+)/)?.[1]);
  /** @param {string} user */
  const password = (user) => String(output.match(new RegExp(`${user}=(\\S+)`))?.[1]);
  const browser = await startBrowser();

  return {
    address,
    output: () => output,

    /**
     * Runs a Java source file with the server's own classes.
     * @param {string[]} fileAndArguments
     */
    java(...fileAndArguments) {
      const command = execFileSync('ps', ['-ww', '-o', 'args=', '-p', String(server.pid)]).toString();
      execFileSync('java', [String(command.match(/@.*java\.args/)), ...fileAndArguments]);
    },

    /**
     * Runs a command that calls this server.
     * @param {string} user
     * @param {string[]} words
     */
    command(user, ...words) {
      const env = { ...process.env, TRIMTAB_PASSWORD: password(user) };
      return spawnSync(LAUNCHER, [...words, '--server', address, '--user', user], { env, encoding: 'utf8' });
    },

    /**
     * @param {string} user
     * @param {string} path
     * @param {object} [body]
     */
    async rest(user, path, body, method = body ? 'POST' : 'GET') {
      return (await this.call(user, path, body, method)).json();
    },

    /**
     * @param {string} user
     * @param {string} path
     * @param {object} [body]
     */
    call(user, path, body, method = body ? 'POST' : 'GET') {
      return fetch(address + path, {
        method,
        body: JSON.stringify(body),
        headers: { Authorization: `Basic ${btoa(`${user}:${password(user)}`)}`, 'Content-Type': 'application/json' },
      });
    },

    /**
     * Starts a process as the pipeline, and resolves to its plan once it waits for an answer.
     * @param {Record<string, string>} options
     */
    async planWaiting(options, key = 'right-size-containers') {
      const variables = Object.fromEntries(Object.entries(options).map(([name, value]) => [name, { value }]));
      const { id } = await this.rest('pipeline', `/engine-rest/process-definition/key/${key}/start`, { variables });
      const run = await this.rest('pipeline', `/api/runs/${id}?wait=120&until=waiting`);
      return this.rest('pipeline', `/api/plans/${run.planId}`);
    },

    /**
     * Logs in, and collects script and content-security errors from then on.
     * @param {string} user
     * @param {'tasklist' | 'cockpit' | 'welcome'} app
     */
    async logIn(user, app) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(15_000);
      await page.goto(`${address}/camunda/app/${app}/default/`);
      await page.getByPlaceholder('Username').fill(user);
      await page.getByPlaceholder('Password').fill(password(user));
      await page.getByRole('button', { name: 'Log in' }).click();
      await page.getByPlaceholder('Username').waitFor({ state: 'detached' });
      return { page, errors: watchErrors(page) };
    },

    async stop() {
      await browser.close();
      server.kill();
      await once(server, 'exit');
    },
  };
}
