// Trimtab in a few words, on Cockpit's dashboard.

import { read } from '../api.js';
import { card, element, fill } from '../dom.js';
import { count } from '../format.js';
import { readIncidents } from './incidents.js';
import { Live } from './live.js';
import { describePause } from './pause.js';
import { total } from './plans.js';
import { savingCard } from './savings.js';

/** @param {HTMLElement} node */
export function show(node) {
  const live = new Live(node, 'trimtab-tile');
  const status = element('p');
  const cards = element('div', { className: 'trimtab-cards' });
  live.show(element('h2', {}, element('a', { href: '#/trimtab' }, 'Open the Trimtab page')), status, cards);
  live.follow(
    () => Promise.all([read('/api/pause'), read('/api/savings?period=all'), read('/api/plan-counts'), readIncidents()]),
    ([pause, savings, counts, incidents]) => {
      const waiting = total(counts.filter((/** @type {{state: string}} */ { state }) => state === 'proposed'));
      fill(status, ...describePause(pause));
      fill(
        cards,
        card('Waiting for an approver', count(waiting, 'plan')),
        card('Waiting for an operator', count(incidents.length, 'incident')),
        ...savings.figures.map((/** @type {import('./savings.js').Figure} */ figure) => savingCard(figure)),
      );
    },
  );
}
