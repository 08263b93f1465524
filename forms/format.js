// How numbers and times read.

const PRECISE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });
const TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const RELATIVE = new Intl.RelativeTimeFormat('en');

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const PERIODS = [['day', 86400], ['hour', 3600], ['minute', 60]];

/** @type {Record<string, (value: number) => string>} */
const UNITS = {
  millicores: (value) => `${Number(value.toFixed(1))}m`,
  mebibytes: (value) => (value < 1024 ? `${Number(value.toFixed(1))}Mi` : `${Number((value / 1024).toFixed(2))}Gi`),
  share: (value) => `${value < 0.1 ? Number((100 * value).toPrecision(2)) : Math.round(100 * value)}%`,
  '': (value) => COMPACT.format(value).replace('B', 'G'),
};

/**
 * Three digits, or all that stand before the point.
 * @param {number} value
 */
export function number(value) {
  return (Math.abs(value) < 100 ? PRECISE : WHOLE).format(value + 0);
}

/**
 * Such as "250m", "1.5Gi", "12%" or "61 cores".
 * @param {number} value
 * @param {string} unit millicores, mebibytes, share, empty for a bare number, or any word
 */
export function amount(value, unit) {
  return Object.hasOwn(UNITS, unit) ? UNITS[unit](value) : `${number(value)} ${unit}`;
}

/**
 * Such as "1 action" or "5,000 actions".
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${WHOLE.format(value)} ${noun}${value === 1 ? '' : 's'}`;
}

/**
 * In the reader's time zone.
 * @param {string} instant as /api gives it
 */
export function time(instant) {
  return TIME.format(new Date(instant));
}

/**
 * Such as "in 23 hours" or "5 minutes ago".
 * @param {string} instant as /api gives it
 */
export function fromNow(instant) {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const [unit, length] = PERIODS.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ['second', 1];
  return RELATIVE.format(Math.round(seconds / length), unit);
}

/**
 * Such as "4 minutes" or "3 hours".
 * @param {number} seconds
 */
export function age(seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes < 120 ? count(minutes, 'minute') : count(Math.floor(minutes / 60), 'hour');
}

/** The baseline of what an epoch saves. */
export const AT_ONCE = 'the same jobs run at once';

/** @typedef {{what: string, amount: number, unit: string, baseline: string, basis: 'MEASURED' | 'MODELLED'}} Saving */

/**
 * Whether it is a score that a change lowers, such as imbalance, and nothing that it frees.
 * @param {{what: string, unit: string, baseline: string}} saving
 */
export function measuresCost({ what, unit, baseline }) {
  return unit === 'points' || unit === 'pairs' || what.endsWith(' over the limit') || baseline === AT_ONCE;
}

/**
 * Adds savings up by unit, as in ["frees 61 cores", "takes 2.5 GiB", "lowers imbalance by 9 points"].
 * @param {Saving[]} all
 */
export function savings(all) {
  /** @type {Map<string, Saving>} */
  const sums = new Map();
  for (const one of all) sums.set(one.unit, { ...one, amount: (sums.get(one.unit)?.amount ?? 0) + one.amount });
  return [...sums.values()].filter((sum) => Math.abs(sum.amount) > 1e-9).map(saved);
}

/** @param {Saving} saving */
function saved(saving) {
  const [gain, loss] = measuresCost(saving) ? [`lowers ${saving.what} by`, `raises ${saving.what} by`] : ['frees', 'takes'];
  const size = number(Math.abs(saving.amount));
  return `${saving.amount < 0 ? loss : gain} ${size} ${size === '1' ? saving.unit.replace(/s$/, '') : saving.unit}`;
}
