// All that forms know of Tasklist. They submit by themselves, because Tasklist's own way needs a
// claim first, and shows a refusal in a toast that covers the button.

import { ENGINE, read, write } from './api.js';

/**
 * @typedef {{taskId?: string, processDefinitionId?: string, formElement: HTMLFormElement[],
 *   submitPrevented: boolean, on(event: string, listener: () => void): void}} CamForm
 * @typedef {{options: {disableForm: boolean}, onFormCompletionCallback(error: null, result: unknown): void,
 *   $watch(expression: string, listener: () => void): void, $applyAsync(work?: () => void): void}} Scope
 */

/** Far above what the server takes. It keeps a wrong file from filling the memory. */
const LARGEST_FILE = 8 << 20;

/**
 * A value as the engine takes it.
 * @param {string | File} value
 */
async function variable(value) {
  if (typeof value === 'string') return { type: 'String', value };
  if (value.size > LARGEST_FILE) throw new Error(`${value.name} is too large. Choose a smaller file.`);
  const content = await value.arrayBuffer().catch(() => {
    throw new Error(`${value.name} could not be read. If it has changed, choose it again.`);
  });
  const bytes = Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte));
  return { type: 'File', value: btoa(bytes.join('')), valueInfo: { filename: value.name } };
}

/**
 * Starts a process or completes a task.
 * @param {string} path that ends in /start or /complete
 * @param {Record<string, string | File>} values
 */
export async function send(path, values) {
  const entries = await Promise.all(Object.entries(values).map(async ([name, value]) => [name, await variable(value)]));
  return write('POST', path, { variables: Object.fromEntries(entries) });
}

/** A form as Tasklist has embedded it. */
export class Embedded {
  #camForm;
  #scope;

  /**
   * @param {CamForm} camForm
   * @param {Scope} scope
   */
  constructor(camForm, scope) {
    this.#camForm = camForm;
    this.#scope = scope;
    this.form = camForm.formElement[0];
    this.path = camForm.taskId
      ? `${ENGINE}/task/${encodeURIComponent(camForm.taskId)}`
      : `${ENGINE}/process-definition/${encodeURIComponent(String(camForm.processDefinitionId))}`;
    /** Runs in place of Tasklist's submit. */
    this.onSubmit = () => {};
    camForm.on('submit', () => {
      camForm.submitPrevented = true;
      this.onSubmit();
    });
    scope.$watch('options.disableForm', () => (scope.options.disableForm = false));
    scope.$applyAsync();
  }

  /** @param {string} name */
  async variable(name) {
    return (await read(`${this.path}/variables/${name}`)).value;
  }

  /**
   * Completes the task or starts the process, and then has Tasklist close the form.
   * @param {Record<string, string | File>} values
   * @param {(started: {id: string}) => Promise<void>} [follow] keeps the form open by throwing
   */
  async submit(values, follow) {
    const result = await send(`${this.path}/${this.#camForm.taskId ? 'complete' : 'start'}`, values);
    await follow?.(result);
    this.close(result);
  }

  /** @param {unknown} result what the engine answered to the start or the completion */
  close(result) {
    this.#scope.$applyAsync(() => this.#scope.onFormCompletionCallback(null, result));
  }
}
