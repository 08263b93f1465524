// A plan on a page of its own. Unlike its process instance, it stays after the run has ended.

import { element } from '../dom.js';
import { incidents } from './incidents.js';
import { Live } from './live.js';
import { note } from './parts.js';
import { planPanel } from './plan.js';

/** @param {HTMLElement} node */
export function show(node) {
  document.title = 'Camunda Cockpit | Trimtab plan';
  const id = decodeURIComponent(location.hash.split(/[/?]/)[3]);
  const live = new Live(node, 'trimtab-page');
  live.show(
    element('div', { className: 'trimtab-top' }, element('h1', {}, element('a', { href: '#/trimtab' }, 'Trimtab'), ' / Plan'), note(id)),
    incidents(live, (incident) => incident.planId === id),
    planPanel(live, id, true),
  );
}
