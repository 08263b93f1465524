// The pause switch.

import { read, write } from '../api.js';
import { badge, element, fill } from '../dom.js';
import { time } from '../format.js';
import { confirmed } from './parts.js';

/** @typedef {{paused: boolean, tripped: boolean, actor: string, reason: string, changedAt: string}} Pause */

/** @param {Pause} pause */
function cause({ tripped, actor, reason, changedAt }) {
  return `${tripped ? 'The pause tripped by itself' : `Paused by ${actor}`} since ${time(changedAt)}${reason ? `: ${reason}` : '.'}`;
}

/** @param {Pause} pause */
export function describePause(pause) {
  return pause.paused ? [badge('bad', 'Paused'), ` ${cause(pause)}`] : [badge('good', 'Running'), ' Approved plans are applied.'];
}

/**
 * Lifts only the pause that the reader was asked about.
 * @param {Pause} shown
 */
async function resume(shown) {
  /** @type {Pause} */
  const now = await read('/api/pause');
  if (now.paused && now.changedAt !== shown.changedAt) throw new Error(`Not resumed, because the pause has changed. ${cause(now)}`);
  await write('DELETE', '/api/pause');
  return 'Resumed. Approved plans go on.';
}

/**
 * Pausing takes one click. Resuming asks first, because the button may have changed under the reader's hand.
 * @param {import('./live.js').Live} live
 */
export function pauseSwitch(live) {
  /** @type {Pause} */
  let shown;
  const status = element('p');
  const reason = element('input', { placeholder: 'Reason', ariaLabel: 'Reason for the pause', maxLength: 500 });
  const toggle = element('button', { className: 'trimtab-button' });
  const form = element('form', { className: 'trimtab-tools', hidden: true }, reason, toggle);
  const panel = element('section', { ariaLabel: 'Pause', className: 'trimtab-pause' }, status, form);

  async function stop() {
    await write('PUT', `/api/pause?${new URLSearchParams({ reason: reason.value })}`);
    return 'Paused. No action starts in any cluster; changes in place are still watched.';
  }

  /** @param {Pause} pause */
  async function flip(pause) {
    if (!pause.paused) return live.act(stop);
    const words = { question: 'Resume, and let approved plans go on?', effect: cause(pause), verb: 'Resume' };
    if (await confirmed(panel, words)) await live.act(() => resume(pause));
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    toggle.focus();
    flip(shown);
  };
  live.follow(
    () => read('/api/pause'),
    (/** @type {Pause} */ pause) => {
      const { paused } = (shown = pause);
      reason.hidden = paused;
      if (paused) reason.value = '';
      form.hidden = false;
      toggle.textContent = paused ? 'Resume' : 'Pause';
      toggle.classList.toggle('trimtab-primary', paused);
      panel.classList.toggle('trimtab-alarm', paused);
      fill(status, ...describePause(pause));
    },
  );
  return panel;
}
