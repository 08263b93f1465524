// What a project's four forms have in common.

import { showReceipt, stickyBar } from '../answer.js';
import { read } from '../api.js';
import { askFirst } from '../confirm.js';
import { element, fill, problem } from '../dom.js';
import { Embedded } from '../tasklist.js';
import { pathOf } from './model.js';

/** @typedef {import('../dom.js').Child} Child */

export const PRIMARY = 'trimtab-button trimtab-primary';

export class ProjectForm extends Embedded {
  #refusal = element('div', { className: 'trimtab-refusal' });

  /** @param {() => Promise<Child[]>} draw */
  async show(draw) {
    const page = /** @type {HTMLElement} */ (this.form.querySelector('.trimtab-page'));
    fill(page, ...(await draw().catch((cause) => ['The form could not be loaded.', problem(cause)])));
  }

  /** @returns {Promise<import('./model.js').Project>} */
  async project() {
    return read(pathOf(await this.variable('projectId')));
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
      fill(this.#refusal, problem(cause));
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
