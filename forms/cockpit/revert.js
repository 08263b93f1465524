// Starts revert-plan for all of a plan's changes, or the ticked ones.

import { actionVariables } from '../action-numbers.js';
import { ENGINE, read, write } from '../api.js';
import { button, element, fill, problem } from '../dom.js';
import { count, number } from '../format.js';
import { confirmed, instanceLink, planLink } from './parts.js';

/** @typedef {import('./plan.js').Action} Action */

const LONGEST_WAIT_SECONDS = 60;

export class Reverter {
  #panel;
  #planId;
  #revertible = 0;
  #busy = false;
  /** @type {Set<number>} */
  #ticked = new Set();
  #all = button('', () => this.#ask([]));
  #some = button('', () => this.#ticked.size && this.#ask([...this.#ticked]));
  buttons = [this.#all, this.#some];
  outcome = element('div', { className: 'trimtab-outcome', role: 'status' });

  /**
   * @param {HTMLElement} panel
   * @param {string} planId
   */
  constructor(panel, planId) {
    this.#panel = panel;
    this.#planId = planId;
  }

  /** @param {Action[]} actions as they stand now */
  follow(actions) {
    const inPlace = actions.filter((action) => action.revertible).map((action) => action.number);
    this.#revertible = inPlace.length;
    this.#ticked = new Set(inPlace.filter((one) => this.#ticked.has(one)));
    this.#label();
  }

  /** @param {Action} action */
  tickBox({ number, target, revertible }) {
    const box = element('input', { type: 'checkbox', ariaLabel: `Revert ${target}`, checked: this.#ticked.has(number) });
    box.onchange = () => {
      if (box.checked) this.#ticked.add(number);
      else this.#ticked.delete(number);
      this.#label();
    };
    return revertible && box;
  }

  #label() {
    this.#all.textContent = `Revert all (${number(this.#revertible)})`;
    this.#some.textContent = `Revert the ticked (${number(this.#ticked.size)})`;
    this.#all.ariaDisabled = String(this.#busy || !this.#revertible);
    this.#some.ariaDisabled = String(this.#busy || !this.#ticked.size);
  }

  /** @param {number[]} numbers none means all */
  async #ask(numbers) {
    if (this.#busy || !this.#revertible) return;
    const words = {
      question: `Propose to revert ${count(numbers.length || this.#revertible, 'action')}?`,
      effect: 'This makes a new plan that takes these changes back. Nothing changes until someone else approves it.',
      verb: 'Propose the revert',
    };
    if (!(await confirmed(this.#panel, words))) return;
    this.#busy = true;
    this.#label();
    fill(this.outcome, 'Planning the revert...');
    fill(this.outcome, ...(await this.#start(numbers).catch((cause) => [problem(cause)])));
    this.#busy = false;
    this.#label();
  }

  /**
   * Resolves to words that say where the new run stands.
   * @param {number[]} numbers
   */
  async #start(numbers) {
    const texts = { planId: this.#planId, ...actionVariables('actions', numbers) };
    const variables = Object.fromEntries(Object.entries(texts).map(([name, value]) => [name, { value }]));
    const { id } = await write('POST', `${ENGINE}/process-definition/key/revert-plan/start`, { variables });
    const run = await read(`/api/runs/${id}?wait=${LONGEST_WAIT_SECONDS}&until=waiting`);
    if (run.results.planState === 'proposed') {
      return [`The revert waits for ${run.waitingFor} in Tasklist: `, planLink(run.planId, run.reason)];
    }
    return run.endedAt
      ? [`The revert has ended. ${run.reason}`]
      : [instanceLink(id, 'The revert'), ` has started. ${run.reason ?? ''}`];
  }
}
