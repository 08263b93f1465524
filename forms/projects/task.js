// What a project's four forms have in common.

import { showReceipt, stickyBar } from '../answer.js';
import { read } from '../api.js';
import { askFirst } from '../confirm.js';
import { element, fill, problem } from '../dom.js';
import { Embedded } from '../tasklist.js';
import { pathOf, readTasks } from './model.js';

/** @typedef {import('../dom.js').Child} Child */

export const PRIMARY = 'trimtab-button trimtab-primary';

const TOO_LATE = 'This task has ended meanwhile, so this was not recorded. The Projects page shows where the project stands.';

export class ProjectForm extends Embedded {
  #refusal = element('div', { className: 'trimtab-refusal' });
  #projectId = '';

  /** @param {() => Promise<Child[]>} draw */
  async show(draw) {
    const page = /** @type {HTMLElement} */ (this.form.querySelector('.trimtab-page'));
    fill(page, ...(await draw().catch((cause) => ['The form could not be loaded.', problem(cause)])));
  }

  /** @returns {Promise<import('./model.js').Project>} */
  async project() {
    this.#projectId = await this.variable('projectId');
    return read(pathOf(this.#projectId));
  }

  /** A colleague may have answered first, another body ended the round, or the applicant cancelled. */
  async #hasEnded() {
    const tasks = this.#projectId ? await readTasks(this.#projectId).catch(() => null) : null;
    return tasks?.every(({ id }) => !this.path.endsWith(`/${id}`));
  }

  /**
   * The buttons, and above them what the server has refused.
   * @param {Child[]} buttons
   */
  bar(...buttons) {
    return stickyBar(this.#refusal, ...buttons);
  }

  /**
   * Runs one step at a time. If it fails, the form stays as it is and says why.
   * @param {() => Promise<void>} step
   * @param {string} done what is said afterwards
   */
  async attempt(step, done) {
    if (this.form.ariaBusy) return;
    this.form.ariaBusy = 'true';
    fill(this.#refusal);
    try {
      await step();
      showReceipt(done);
    } catch (cause) {
      fill(this.#refusal, problem((await this.#hasEnded()) ? TOO_LATE : cause));
      this.form.ariaBusy = null;
    }
  }

  /**
   * The same after a question.
   * @param {{question: string, effect: string, verb: string, done: string, isFinal?: boolean}} words
   * @param {() => Promise<void>} step
   */
  confirm({ question, effect, verb, done, isFinal }, step) {
    const words = { question, verb, way: 'Back', look: isFinal ? 'trimtab-danger' : 'trimtab-primary' };
    askFirst(this.form, words, [element('p', {}, effect)], (dialog) => {
      dialog.close();
      return this.attempt(step, done);
    });
  }
}
