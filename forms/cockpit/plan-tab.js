// The tab of a process instance: the plans of a run, or the one that an instance carries out.

import { read } from '../api.js';
import { element, fill } from '../dom.js';
import { incidents } from './incidents.js';
import { Live } from './live.js';
import { note } from './parts.js';
import { planPanel } from './plan.js';

/**
 * @param {HTMLElement} node
 * @param {{processInstanceId: string}} context
 */
export function show(node, { processInstanceId }) {
  const live = new Live(node, 'trimtab-tab');
  const panels = element('div');
  /** @type {string[]} */
  let ids = [];
  // A run stores all its plans at once, so they need only be found once.
  async function find() {
    if (!ids.length) {
      /** @type {{id: string}[]} */
      const plans = await read(`/api/plans?brief=true&instance=${encodeURIComponent(processInstanceId)}`);
      ids = plans.map((plan) => plan.id);
    }
    return ids;
  }

  live.follow(find, (found) =>
    fill(
      panels,
      !found.length && note('This instance has no plan. If it makes one, it appears here.'),
      ...found.map((id) => planPanel(live, id)),
    ),
  );
  live.show(
    incidents(live, ({ instanceId, planId }) => instanceId === processInstanceId || ids.includes(planId ?? '')),
    panels,
  );
}
