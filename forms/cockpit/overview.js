// The Trimtab page: is it working, and is it worth it?

import { element } from '../dom.js';
import { connectors } from './connectors.js';
import { forecasts } from './forecasts.js';
import { incidents } from './incidents.js';
import { Live } from './live.js';
import { Choice } from './parts.js';
import { pauseSwitch } from './pause.js';
import { plans } from './plans.js';
import { rollbacks } from './rollbacks.js';
import { savings } from './savings.js';
import { standingApprovals } from './standing-approvals.js';

/** @param {HTMLElement} node */
export function show(node) {
  document.title = 'Camunda Cockpit | Trimtab';
  const live = new Live(node, 'trimtab-page');
  const cluster = new Choice('Savings and plans of', { '': 'all clusters' });
  live.show(
    element(
      'div',
      { className: 'trimtab-top' },
      element('h1', {}, 'Trimtab'),
      element('label', {}, 'Savings and plans of ', cluster.select),
      element('a', { href: '#/trimtab/power' }, 'Power of hosts'),
      element('a', { href: '#/trimtab/jobs' }, 'Jobs'),
      element('a', { href: '#/projects' }, 'Projects'),
      element('a', { href: '/api/ledger.csv', download: '' }, 'Download the ledger as CSV'),
    ),
    pauseSwitch(live),
    incidents(live),
    savings(live, cluster),
    plans(live, cluster),
    rollbacks(live),
    element('div', { className: 'trimtab-pair' }, connectors(live), forecasts(live)),
    standingApprovals(live),
  );
}
