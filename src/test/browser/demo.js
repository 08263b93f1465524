// Starts `./trimtab demo` and a real Chromium for a test.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const LAUNCHER = fileURLToPath(new URL('../../../trimtab', import.meta.url));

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
      if (line.includes(' is waiting. Open Tasklist')) resolve(undefined);
    });
  });
  const address = String(output.match(/running at (\S+)/)?.[1]);
  /** @param {string} user */
  const password = (user) => String(output.match(new RegExp(`${user}=(\\S+)`))?.[1]);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim(),
  });

  return {
    address,
    output: () => output,

    /**
     * @param {string} user
     * @param {string} path
     * @param {object} [body]
     */
    async rest(user, path, body, method = body ? 'POST' : 'GET') {
      const reply = await fetch(address + path, {
        method,
        body: JSON.stringify(body),
        headers: { Authorization: `Basic ${btoa(`${user}:${password(user)}`)}`, 'Content-Type': 'application/json' },
      });
      return reply.json();
    },

    /**
     * Logs in, and collects script and content-security errors from then on.
     * @param {string} user
     * @param {'tasklist' | 'cockpit'} app
     */
    async logIn(user, app) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(15_000);
      await page.goto(`${address}/camunda/app/${app}/default/`);
      await page.getByPlaceholder('Username').fill(user);
      await page.getByPlaceholder('Password').fill(password(user));
      await page.getByRole('button', { name: 'Log in' }).click();
      await page.getByPlaceholder('Username').waitFor({ state: 'detached' });
      /** @type {string[]} */
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`));
      return { page, errors };
    },

    async stop() {
      await browser.close();
      server.kill();
      await once(server, 'exit');
    },
  };
}
