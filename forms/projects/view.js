// The Projects page keeps what it shows in its address, so that Back, a reload and a copied link all work.

import { read } from '../api.js';
import { element } from '../dom.js';
import { number } from '../format.js';

/** @typedef {Record<string, string>} View such as {tab: 'showcase', q: 'pulsar', page: '2'} */

const PAGE_SIZE = 10;

/** @returns {View} */
export function currentView() {
  return Object.fromEntries(new URLSearchParams(location.hash.replace(/^[^?]*\??/, '')));
}

/** @param {View} values those that are empty are left out */
function query(values) {
  return String(new URLSearchParams(Object.entries(values).filter(([, value]) => value))).replaceAll('+', '%20');
}

/** @param {View} view */
export function addressOf(view) {
  return `#/projects?${query(view)}`.replace(/\?$/, '');
}

/**
 * @param {string} path
 * @param {View} view
 * @param {string[]} names the conditions that this path takes
 * @param {View} [more]
 */
export function readFor(path, view, names, more) {
  return read(`${path}?${query({ ...Object.fromEntries(names.map((name) => [name, view[name]])), ...more })}`);
}

/**
 * Lists come with no total, so one more row than is shown tells whether there is a next page.
 * @param {string} path
 * @param {View} view
 * @param {string[]} names
 */
export async function readPage(path, view, names) {
  const page = Math.max(1, parseInt(view.page) || 1);
  const offset = (page - 1) * PAGE_SIZE;
  const found = await readFor(path, view, names, { limit: `${PAGE_SIZE + 1}`, offset: `${offset}` });
  const rows = found.slice(0, PAGE_SIZE);
  /**
   * @param {string} text
   * @param {number} to
   */
  const turn = (text, to) => element('a', { id: `trimtab-${text}`, className: 'trimtab-button', href: addressOf({ ...view, page: `${to}` }) }, text);
  const position = rows.length > 0 && element('span', {}, `${number(offset + 1)} to ${number(offset + rows.length)}`);
  const hasMore = found.length > PAGE_SIZE;
  const pager = (page > 1 || hasMore) && element('div', { className: 'trimtab-pager' }, position, page > 1 && turn('Previous', page - 1), hasMore && turn('Next', page + 1));
  return { rows, pager };
}
