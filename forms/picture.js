// The charts of one action, whatever its kind of plan, or of one host.

import { read } from './api.js';
import { element, fill, problem } from './dom.js';

const SETTLING_MILLISECONDS = 1000;

/**
 * Charts and their legends take a few frames to reach their size.
 * @param {HTMLElement} place
 */
function reveal(place) {
  const growth = new ResizeObserver(() => place.scrollIntoView({ block: 'nearest' }));
  growth.observe(place);
  setTimeout(() => growth.disconnect(), SETTLING_MILLISECONDS);
}

/**
 * @param {string} planId
 * @param {number} actionNumber
 */
export function drawPicture(planId, actionNumber) {
  return pictureAt(`/api/plans/${encodeURIComponent(planId)}/actions/${actionNumber}/picture`, 130);
}

/**
 * An element that fills itself once the charts have come, and then scrolls into sight.
 * @param {string} path
 * @param {number} height of each chart
 */
export function pictureAt(path, height) {
  const place = element('div', { className: 'trimtab-picture' }, element('p', { role: 'status' }, 'Drawing…'));
  /** @type {Promise<{charts: import('./charts.js').Chart[], note: string}>} */
  const picture = read(path);
  Promise.all([picture, import('./charts.js')])
    .then(([{ charts, note }, { drawChart }]) => [
      ...charts.map((chart) => drawChart(chart, height)),
      element('p', { className: 'trimtab-muted' }, note),
    ])
    .catch((cause) => [problem(cause)])
    .then((parts) => fill(place, ...parts))
    .then(reveal);
  return place;
}
