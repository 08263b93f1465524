// Keeps a page current without getting in its reader's way.

import { element, fill, problem } from '../dom.js';

const EVERY_MILLIS = 4000;
const NEWS_MILLIS = 12_000;

const styled = Promise.all(
  ['../trimtab.css', 'cockpit.css'].map((file) => {
    const sheet = element('link', { rel: 'stylesheet', href: import.meta.resolve(`./${file}`) });
    document.head.append(sheet);
    return new Promise((settle) => (sheet.onload = sheet.onerror = settle));
  }),
);

/** A page, and the data that it follows for as long as it is shown. */
export class Live {
  /** @type {(() => Promise<void>)[]} */
  #updates = [];
  /** @type {Map<unknown, string>} */
  #failures = new Map();
  #trouble = element('div', { className: 'trimtab-trouble' });
  #news = element('div', { className: 'trimtab-news', role: 'status' });
  #root = element('div', { className: 'trimtab trimtab-cockpit' }, this.#trouble, this.#news);

  /**
   * @param {HTMLElement} node where Cockpit wants the page
   * @param {string} className
   */
  constructor(node, className) {
    this.#root.classList.add(className);
    this.#root.hidden = true;
    styled.then(() => (this.#root.hidden = false));
    node.append(this.#root);
  }

  /** @param {Node[]} parts */
  show(...parts) {
    this.#root.append(...parts);
  }

  /**
   * Loads now and every few seconds, and draws whenever the data has changed.
   * @template Data
   * @param {() => Promise<Data>} load
   * @param {(data: Data) => void} draw
   * @returns {() => Promise<void>} loads again at once
   */
  follow(load, draw) {
    let drawn = '';
    let latest = 0;
    const update = async () => {
      const mine = ++latest;
      try {
        const data = await load();
        const text = JSON.stringify(data);
        if (mine === latest && text !== drawn) {
          keepingFocus(this.#root, () => draw(data));
          drawn = text;
        }
        this.#failures.delete(update);
      } catch (cause) {
        this.#failures.set(update, /** @type {Error} */ (cause).message);
      }
      this.#reportFailures();
    };
    const repeat = async () => {
      if (!document.hidden || !drawn) await update();
      setTimeout(() => this.#root.isConnected && repeat(), EVERY_MILLIS);
    };
    this.#updates.push(update);
    repeat();
    return update;
  }

  /**
   * Makes a change, says how that went, and shows its effect.
   * @param {() => Promise<string>} change resolves to what happened
   */
  async act(change) {
    const news = element('span', {}, await change().catch(problem));
    fill(this.#news, news);
    setTimeout(() => news.remove(), NEWS_MILLIS);
    await Promise.all(this.#updates.map((update) => update()));
  }

  #reportFailures() {
    const messages = [...new Set(this.#failures.values())];
    const text = messages.length ? `This page is not up to date. ${messages.join(' ')}` : '';
    if (text !== this.#trouble.textContent) fill(this.#trouble, text ? problem(text) : null);
  }
}

/**
 * If drawing replaces the control that has the focus, its successor gets it, or else its section.
 * @param {HTMLElement} root
 * @param {() => void} draw
 */
function keepingFocus(root, draw) {
  const focused = document.activeElement;
  const section = focused?.closest('section');
  draw();
  if (!focused || focused.isConnected) return;
  /** @param {Element} control */
  const identity = (control) => control.id || `${control.getAttribute('href')} ${control.ariaLabel ?? control.textContent}`;
  const controls = /** @type {NodeListOf<HTMLElement>} */ ((section ?? root).querySelectorAll(focused.tagName));
  ([...controls].find((control) => identity(control) === identity(focused)) ?? section)?.focus({ preventScroll: true });
}
