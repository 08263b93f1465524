// Asks before a step that is hard to take back, so that no single click or key takes it.

import { button, element } from './dom.js';

/**
 * Opens a dialog. The focus starts on its first field, or else on the way out.
 * @param {HTMLElement} parent
 * @param {{question: string, verb: string, way?: string, look?: string}} words `way` is the way out, `look` the class of the other button
 * @param {Node[]} body
 * @param {(dialog: HTMLDialogElement, yes: HTMLButtonElement) => void | Promise<void>} onYes closes the dialog when it is done
 */
export function askFirst(parent, { question, verb, way = 'Cancel', look = 'trimtab-danger' }, body, onYes) {
  const yes = element('button', { type: 'button', className: `trimtab-button ${look}` }, verb);
  const dialog = element(
    'dialog',
    { ariaLabel: question, onclose: () => dialog.remove() },
    element('h2', {}, question),
    ...body,
    element('div', { className: 'trimtab-pager' }, button(way, () => dialog.close()), yes),
  );
  yes.onclick = async (event) => {
    // The second half of a double click was aimed at the button that opened the dialog.
    if (event.detail > 1 || yes.ariaDisabled) return;
    yes.ariaDisabled = 'true';
    await onYes(dialog, yes);
    yes.ariaDisabled = null;
  };
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
