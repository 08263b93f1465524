// A plan's figures before and after. They are known only for all of its actions together.

import { card, element } from './dom.js';
import { count, number } from './format.js';

/** @typedef {{what: string, unit: string, meaning: string, before: number, afterAll: number}} Figure */

/**
 * Such as "120 → 84 pairs (−30%)".
 * @param {Figure} figure
 */
function course({ before, afterAll, unit }) {
  const percent = before > 0 ? Math.round((1000 * (afterAll - before)) / before) / 10 : 0;
  return `${number(before)} → ${number(afterAll)} ${unit}`.trim() + (percent ? ` (${percent < 0 ? '−' : '+'}${number(Math.abs(percent))}%)` : '');
}

/**
 * @param {Figure} figure
 * @param {number} actions how many the plan has
 * @param {number} leftOut how many of them do not count
 */
export function figureCard(figure, actions, leftOut) {
  if (!leftOut) return card(figure.what, course(figure), figure.meaning);
  return card(
    figure.what,
    `${number(figure.before)} ${figure.unit} before`,
    element('strong', {}, `After: not known, with ${number(leftOut)} of ${count(actions, 'action')} left out.`),
    `All of them would give ${course(figure)}.`,
  );
}

/**
 * @param {Figure} figure
 * @param {number} leftOut
 */
export function figureSentence(figure, leftOut) {
  return `${figure.what}: ${leftOut ? 'not known for a part of the plan' : course(figure)}.`;
}
