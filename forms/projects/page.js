// The Projects page, in Tasklist and in Cockpit. Both draw it anew whenever its address changes.

import { element, fill, problem } from '../dom.js';
import { conditions } from './conditions.js';
import { detail } from './detail.js';
import { search, showcase } from './hits.js';
import { readChoices, TASKLIST } from './model.js';
import { statistics } from './statistics.js';
import { addressOf, currentView } from './view.js';

/**
 * @typedef {object} Tab
 * @property {string} label
 * @property {string[]} conditions
 * @property {(view: import('./view.js').View) => Promise<import('../dom.js').Child[]>} draw
 */

/** @type {Map<string, Tab>} */
const TABS = new Map([['', search], ['statistics', statistics], ['showcase', showcase]]);

const styled = Promise.all(
  ['../trimtab.css', 'projects.css'].map((file) => {
    const sheet = element('link', { rel: 'stylesheet', href: import.meta.resolve(`./${file}`) });
    document.head.append(sheet);
    return new Promise((settle) => (sheet.onload = sheet.onerror = settle));
  }),
);

/** The id of the control that had the keyboard's focus. Its successor gets it. */
let focused = '';

/** @param {HTMLElement} node */
export async function show(node) {
  const view = currentView();
  const tab = TABS.get(view.tab) ?? search;
  const body = element('div', { ariaBusy: 'true' });
  const root = element('div', { className: 'trimtab trimtab-project trimtab-projects' }, element('div', {}, top(tab), body));
  root.addEventListener('focusin', () => (focused = document.activeElement?.id ?? ''));
  await styled;
  node.append(root);
  fill(body, ...(await (view.id ? one(view, tab) : many(view, tab))));
  body.ariaBusy = null;
  if (root.isConnected) document.getElementById(focused)?.focus();
}

/** @param {Tab} current */
function top(current) {
  const links = [...TABS].map(([name, tab]) =>
    element('a', { id: `trimtab-tab-${name}`, href: addressOf({ tab: name }), ariaCurrent: tab === current ? 'page' : null }, tab.label),
  );
  return element('div', { className: 'trimtab-masthead' }, element('h1', {}, 'Projects'), element('nav', { ariaLabel: 'Projects' }, ...links), element('a', { href: TASKLIST }, 'My tasks'));
}

/**
 * @param {import('./view.js').View} view
 * @param {Tab} tab
 */
async function one(view, tab) {
  const back = element('a', { href: addressOf({ ...view, id: '' }) }, `Back to ${tab.label}`);
  return [element('p', {}, back), await detail(view.id).catch(problem)];
}

/**
 * The conditions stay when the server refuses them, so that they can be corrected.
 * @param {import('./view.js').View} view
 * @param {Tab} tab
 */
async function many(view, tab) {
  const [choices, found] = await Promise.all([readChoices().catch(() => ({ fields: [], mentors: [] })), tab.draw(view).catch((cause) => [problem(cause)])]);
  return [conditions(view, tab.conditions, choices), ...found];
}
