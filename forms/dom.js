// Builds pages from text. Nothing here parses markup, so what users wrote stays text.

/** @typedef {Node | string | null | undefined | false} Child what is absent is left out */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  return fill(made, ...children);
}

/**
 * Replaces what an element holds.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child != null && child !== false));
  return parent;
}

/**
 * A button that never submits a form.
 * @param {Child} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = 'trimtab-button') {
  return element('button', { type: 'button', className, onclick }, label);
}

/**
 * What went wrong, announced to screen readers too.
 * @param {unknown} cause
 */
export function problem(cause) {
  const message = cause instanceof Error ? cause.message : String(cause);
  return element('p', { className: 'trimtab-problem', role: 'alert' }, message);
}

/**
 * One of the figures that a page opens with. Put them in a `div.trimtab-cards`.
 * @param {string} title
 * @param {Child} figure
 * @param {Child[]} notes
 */
export function card(title, figure, ...notes) {
  return element(
    'div',
    { className: 'trimtab-card' },
    element('div', { className: 'trimtab-card-title' }, title),
    element('div', { className: 'trimtab-card-figure' }, figure),
    ...notes.map((note) => note && element('div', { className: 'trimtab-muted' }, note)),
  );
}

/**
 * A word with a sign before it, so that its colour is never the only clue.
 * @param {'good' | 'warning' | 'bad' | 'plain'} tone
 * @param {string} text
 */
export function badge(tone, text) {
  return element('span', { className: `trimtab-badge trimtab-${tone}` }, text);
}
