// The pause switch.

import { read, write } from '../api.js';
import { badge, element, fill } from '../dom.js';
import { time } from '../format.js';

/** @typedef {{paused: boolean, tripped: boolean, actor: string, reason: string, changedAt: string}} Pause */

/** @param {Pause} pause */
export function describePause({ paused, tripped, actor, reason, changedAt }) {
  if (!paused) return [badge('good', 'Running'), ' Approved plans are applied.'];
  const cause = tripped ? 'The pause tripped by itself' : `Paused by ${actor}`;
  return [badge('bad', 'Paused'), ` ${cause} since ${time(changedAt)}${reason ? `: ${reason}` : '.'}`];
}

/** @param {import('./live.js').Live} live */
export function pauseSwitch(live) {
  let paused = false;
  const status = element('p');
  const reason = element('input', { placeholder: 'Reason', ariaLabel: 'Reason for the pause', maxLength: 500 });
  const toggle = element('button', { className: 'trimtab-button' });
  const form = element('form', { className: 'trimtab-tools', hidden: true }, reason, toggle);
  const panel = element('section', { ariaLabel: 'Pause', className: 'trimtab-pause' }, status, form);

  async function flip() {
    if (paused) {
      await write('DELETE', '/api/pause');
      return 'Resumed. Approved plans go on.';
    }
    await write('PUT', `/api/pause?${new URLSearchParams({ reason: reason.value })}`);
    reason.value = '';
    return 'Paused. No action starts in any cluster; changes in place are still watched.';
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    toggle.focus();
    live.act(flip);
  };
  live.follow(
    () => read('/api/pause'),
    (/** @type {Pause} */ pause) => {
      paused = reason.hidden = pause.paused;
      form.hidden = false;
      toggle.textContent = paused ? 'Resume' : 'Pause';
      toggle.classList.toggle('trimtab-primary', paused);
      panel.classList.toggle('trimtab-alarm', paused);
      fill(status, ...describePause(pause));
    },
  );
  return panel;
}
