// Text that must be read to the letter, such as a command: nothing in it can hide or turn the line around.

import { element } from './dom.js';

/** What has no shape, or passes for a space. Tabs and line feeds show as they are. */
const UNSEEN = /((?:(?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]){1,100})/u;

/** @param {string} characters */
function named(characters) {
  const codes = [...characters].map((one) => `<U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`);
  return element('mark', { title: 'This stands for what would be invisible' }, codes.join(''));
}

/**
 * The text, with each invisible character named, as in <U+202E>.
 * @param {string} text
 */
export function literal(text) {
  const parts = text.split(UNSEEN).map((part, index) => (index % 2 ? named(part) : part));
  const whole = element('span', { className: 'trimtab-literal' });
  for (const part of parts) whole.append(part);
  return whole;
}

/**
 * A list item for each line, so that a new line cannot be mistaken for one that wraps.
 * @param {string[]} lines
 */
export function numbered(lines) {
  const list = element('ol', { className: 'trimtab-lines' });
  for (const line of lines) list.append(element('li', {}, literal(line)));
  return list;
}
