// Plans by state, with a way into each. The server pages them: there may be a hundred thousand.

import { read } from '../api.js';
import { button, element, fill } from '../dom.js';
import { number, savings } from '../format.js';
import { Table } from '../table.js';
import { planLink, section, stateBadge, timeColumn } from './parts.js';

/** @typedef {import('./plan.js').Plan} Plan */
/** @typedef {{cluster: string, state: string, plans: number}} Count */

const PAGE = 8;

/** @param {Count[]} counts */
export function total(counts) {
  return counts.reduce((sum, count) => sum + count.plans, 0);
}

/**
 * @param {import('./live.js').Live} live
 * @param {import('./parts.js').Choice} cluster
 */
export function plans(live, cluster) {
  const wanted = { state: '', offset: 0 };
  let matching = 0;
  const states = element('div', { className: 'trimtab-tools', role: 'group', ariaLabel: 'State' });
  const position = element('span');
  const newer = button('Newer', () => wanted.offset > 0 && ask(wanted.state, wanted.offset - PAGE));
  const older = button('Older', () => wanted.offset + PAGE < matching && ask(wanted.state, wanted.offset + PAGE));
  const pager = element('div', { className: 'trimtab-pager', hidden: true }, position, newer, older);
  /** @type {Table<Plan>} */
  const table = new Table({
    label: 'Plans',
    rows: [],
    empty: 'There are none. Start a run from Tasklist, a pipeline or a schedule.',
    columns: [
      timeColumn('Made', (plan) => plan.createdAt),
      { heading: 'Plan', cell: (plan) => planLink(plan.id, plan.summary) },
      { heading: 'State', cell: (plan) => stateBadge(plan.state) },
      { heading: 'Realised', cell: (plan) => savings(plan.realised).join(', ') },
      { heading: 'Asked by', className: 'trimtab-tight', cell: (plan) => plan.requester },
    ],
  });

  /**
   * @param {string} state
   * @param {number} offset
   */
  function ask(state, offset) {
    Object.assign(wanted, { state, offset });
    update();
  }

  /**
   * @param {string} state
   * @param {number} plans
   */
  function stateButton(state, plans) {
    const made = button(`${state || 'all'} ${number(plans)}`, () => ask(state, 0));
    return Object.assign(made, { id: `plans-${state}`, ariaPressed: String(state === wanted.state) });
  }

  async function load() {
    const asked = { ...wanted, cluster: cluster.select.value };
    const query = new URLSearchParams({ ...asked, offset: `${asked.offset}`, limit: `${PAGE}`, brief: 'true' });
    /** @type {[Count[], Plan[]]} */
    const [counts, rows] = await Promise.all([read('/api/plan-counts'), read(`/api/plans?${query}`)]);
    return { asked, counts, rows };
  }

  const update = live.follow(load, ({ asked, counts, rows }) => {
    cluster.offer(counts.map((count) => count.cluster));
    const here = counts.filter((count) => [count.cluster, ''].includes(asked.cluster));
    /** @param {string} state */
    const inState = (state) => total(here.filter((count) => [count.state, ''].includes(state)));
    const offered = [...new Set(['', ...counts.map((count) => count.state), asked.state])].filter((state) => inState(state) || state === asked.state);
    fill(states, ...offered.map((state) => stateButton(state, inState(state))));
    table.setRows(rows);
    matching = inState(asked.state);
    position.textContent = `${number(asked.offset + 1)} to ${number(asked.offset + rows.length)} of ${number(matching)}`;
    newer.ariaDisabled = String(asked.offset === 0);
    older.ariaDisabled = String(asked.offset + PAGE >= matching);
    pager.hidden = matching <= PAGE && asked.offset === 0;
  });
  cluster.select.addEventListener('change', () => ask(wanted.state, 0));
  return section('Plans', states, table.element, pager);
}
