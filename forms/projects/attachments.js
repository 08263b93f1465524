// A project's files: to download, and for its applicant to add and remove.

import { write } from '../api.js';
import { button, element, fill, problem } from '../dom.js';
import { number } from '../format.js';
import { pathOf } from './model.js';

/** @typedef {import('./model.js').Attachment} Attachment */

/** @param {number} bytes */
function size(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${number(bytes / 2 ** 20)} MB`;
}

/**
 * @param {Node | string} name
 * @param {number} bytes
 * @param {Node} [control]
 */
function line(name, bytes, control) {
  return element('li', {}, name, element('span', { className: 'trimtab-muted' }, size(bytes)), control);
}

/**
 * @param {string} projectId
 * @param {Attachment} file
 */
function address(projectId, file) {
  return `${pathOf(projectId)}/attachments/${encodeURIComponent(file.id)}`;
}

/**
 * @param {string} projectId
 * @param {Attachment} file
 */
function link(projectId, file) {
  return element('a', { href: address(projectId, file), download: file.name }, file.name);
}

/**
 * @param {string} projectId
 * @param {Attachment[]} files
 */
export function downloads(projectId, files) {
  return files.length > 0 && element('ul', { className: 'trimtab-files' }, ...files.map((file) => line(link(projectId, file), file.bytes)));
}

/** Files are stored as soon as they are chosen, or wait here while there is no project yet. */
export class Attachments {
  #projectId;
  #stored;
  #mostBytes;
  /** @type {File[]} */
  #waiting = [];
  /** @type {Promise<unknown>} one change at a time */
  #last = Promise.resolve();
  #list = element('ul', { className: 'trimtab-files' });
  #trouble = element('div');
  #picker = element('input', { type: 'file', multiple: true, onchange: () => this.#add() });

  /**
   * @param {string} label
   * @param {number} mostBytes
   * @param {string} [projectId]
   * @param {Attachment[]} stored
   */
  constructor(label, mostBytes, projectId, stored = []) {
    this.#projectId = projectId;
    this.#stored = stored;
    this.#mostBytes = mostBytes;
    const field = element('label', {}, label, this.#picker, element('small', {}, `Optional: up to ${size(mostBytes)} each`));
    this.element = element('div', { className: 'trimtab-whole' }, field, this.#list, this.#trouble);
    this.#draw();
  }

  get areWaiting() {
    return this.#waiting.length > 0;
  }

  /**
   * Stores the files that wait, and throws if one is refused: nothing should be submitted without it.
   * @param {string} projectId
   */
  storeIn(projectId) {
    this.#projectId = projectId;
    return this.#inTurn(async () => {
      for (const file of this.#waiting) {
        const stored = await write('POST', `${pathOf(projectId)}/attachments?${new URLSearchParams({ name: file.name })}`, file).catch((cause) => {
          throw new Error(`${file.name} is not attached. ${cause.message}`);
        });
        this.#stored = [...this.#stored, stored];
        this.#waiting = this.#waiting.filter((other) => other !== file);
      }
    });
  }

  #add() {
    const chosen = [...(this.#picker.files ?? [])];
    this.#picker.value = '';
    const unfit = chosen.filter((file) => !file.size || file.size > this.#mostBytes);
    const tooLarge = `larger than ${size(this.#mostBytes)}`;
    fill(this.#trouble, ...unfit.map((file) => problem(`${file.name} is not attached: it is ${file.size ? tooLarge : 'empty'}.`)));
    this.#waiting = [...this.#waiting, ...chosen.filter((file) => !unfit.includes(file))];
    this.#draw();
    if (this.#projectId) this.storeIn(this.#projectId).catch((cause) => this.#trouble.append(problem(cause)));
  }

  /** @param {() => Promise<void>} change */
  #inTurn(change) {
    const done = this.#last.then(change).finally(() => this.#draw());
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * @param {string} name
   * @param {() => Promise<void>} remove
   */
  #remover(name, remove) {
    const onclick = () => {
      fill(this.#trouble);
      this.#picker.focus();
      this.#inTurn(remove).catch((cause) => fill(this.#trouble, problem(cause)));
    };
    return Object.assign(button('Remove', onclick, 'trimtab-link'), { ariaLabel: `Remove ${name}` });
  }

  #draw() {
    const id = String(this.#projectId);
    /** @param {Attachment} file */
    const removeStored = async (file) => {
      await write('DELETE', address(id, file));
      this.#stored = this.#stored.filter((other) => other !== file);
    };
    /** @param {File} file */
    const removeWaiting = async (file) => {
      this.#waiting = this.#waiting.filter((other) => other !== file);
    };
    fill(
      this.#list,
      ...this.#stored.map((file) => line(link(id, file), file.bytes, this.#remover(file.name, () => removeStored(file)))),
      ...this.#waiting.map((file) => line(`${file.name} (not stored yet)`, file.size, this.#remover(file.name, () => removeWaiting(file)))),
    );
  }
}
