// Which of a plan's actions are ticked, and how the others are named to the server. Tasklist
// builds a form anew each time it is shown, so the browser's tab keeps the ticks.

import { actionVariables } from './action-numbers.js';

/** @template {{number: number, prerequisites: number[]}} Action */
export class Ticks {
  #actions;
  #key;
  /** @type {Set<number>} */
  #excluded;

  /**
   * @param {Action[]} actions by number, which puts each after its prerequisites
   * @param {string} owner whose ticks on which plan these are
   */
  constructor(actions, owner) {
    this.#actions = actions;
    this.#key = `trimtab-unticked ${owner}`;
    this.#excluded = new Set(JSON.parse(sessionStorage.getItem(this.#key) ?? '[]'));
  }

  /** @param {Action} action */
  has(action) {
    return !this.#excluded.has(action.number);
  }

  /** The numbers of the others. */
  get unticked() {
    return new Set(this.#excluded);
  }

  get ticked() {
    return this.#actions.filter((action) => this.has(action));
  }

  /**
   * An action cannot run without its prerequisites, so those go along with it.
   * @param {Action[]} actions
   */
  tick(actions) {
    for (const { number } of actions) this.#excluded.delete(number);
    for (const action of this.#actions.toReversed()) {
      if (this.has(action)) action.prerequisites.forEach((number) => this.#excluded.delete(number));
    }
    this.#keep();
  }

  /**
   * Also unticks what depends on them.
   * @param {Action[]} actions
   */
  untick(actions) {
    for (const { number } of actions) this.#excluded.add(number);
    for (const { number, prerequisites } of this.#actions) {
      if (prerequisites.some((needed) => this.#excluded.has(needed))) this.#excluded.add(number);
    }
    this.#keep();
  }

  #keep() {
    sessionStorage.setItem(this.#key, JSON.stringify([...this.#excluded]));
  }

  forget() {
    sessionStorage.removeItem(this.#key);
  }

  /** The unticked actions, as an answer names them. */
  get variables() {
    return actionVariables('excluded', this.#excluded);
  }

  /** The same in one text, as in "2,5-9". */
  get excluded() {
    return Object.values(this.variables).join(',');
  }
}
