// Draws every chart: those of the forms, of Cockpit and of the command line's reports.

import { button, element, fill } from './dom.js';
import { amount } from './format.js';
import uPlot from './uplot/uPlot.esm.js';

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {'line' | 'area' | 'steps' | 'level' | 'band' | 'bars'} shape steps hold each value until the
 *   next, and a level holds its one value throughout
 * @property {(number | null)[]} values null is a gap; for a band, its upper edge
 * @property {(number | null)[]} [lows] a band's lower edge
 * @property {number[]} [times] in epoch seconds, ascending
 * @property {number[]} [places] in place of times, on a chart that has `across`
 * @property {number} [start] with `step`, stands for evenly spaced times
 * @property {number} [step]
 * @property {number} [pen] picks the colour and dash; by default the series' position
 */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} unit as `amount` in format.js takes it
 * @property {Series[]} series
 * @property {{label: string, time: number}[]} [marks] moments to point out
 * @property {Across | null} [across] what runs from left to right, if it is not time. Such a chart
 *   fits its height to its values, and does not start at zero.
 */

/**
 * @typedef {object} Across
 * @property {string} label
 * @property {string} unit empty for a count
 */

/** Each has a dash of its own, so that none is known by its colour alone. */
const PENS = [
  { stroke: '#0b6bcb', dash: [] },
  { stroke: '#c2410c', dash: [9, 3] },
  { stroke: '#4b5563', dash: [2, 3] },
  { stroke: '#6d28d9', dash: [5, 2] },
  { stroke: '#047857', dash: [9, 3, 2, 3] },
];
const POWERS_OF_TWO = Array.from({ length: 41 }, (_, power) => 2 ** power);
const WHOLE_STEPS = Array.from({ length: 9 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const DAY = 86400;
const AROUND_A_LONE_TIME = 1800;
const FONT = '11px system-ui, sans-serif';
const HELP = 'Arrow keys read the values. Drag or press + to zoom in; double-click or press - to zoom out.';
const PLAIN = new Intl.NumberFormat('en', { maximumFractionDigits: 6, useGrouping: false });
const MEASURE = new Intl.NumberFormat('en', { maximumSignificantDigits: 5 });
const formatDate = uPlot.fmtDate('{MMM} {D}');
const formatTime = uPlot.fmtDate('{HH}:{mm}');
const formatSecond = uPlot.fmtDate('{HH}:{mm}:{ss}');

/**
 * A figure that draws itself once it is in the page, and follows its width. Times are in UTC.
 * @param {Chart} chart
 * @param {uPlot.Plugin[]} plugins
 */
export function drawChart(chart, height = 200, plugins = []) {
  const series = chart.series
    .map((one, position) => ({ ...one, pen: one.pen ?? position, times: one.places ?? one.times }))
    .filter((one) => one.values.some((value) => value != null));
  const figure = element('figure', { className: 'trimtab-chart' }, element('figcaption', {}, chart.title));
  if (series.every((one) => one.shape === 'level')) {
    figure.append(element('p', { className: 'trimtab-muted' }, 'There is no data to draw.'));
    return figure;
  }
  /** @type {uPlot | undefined} */
  let plot;
  new ResizeObserver(([{ contentRect }]) => {
    const size = { width: Math.floor(contentRect.width), height };
    if (size.width === plot?.width) return;
    // Drawing changes the figure's height, which must not happen while sizes are being reported.
    requestAnimationFrame(() => {
      plot?.destroy();
      plot = size.width > 0 ? plotInto(figure, { ...chart, series }, { ...size, plugins }) : undefined;
    });
  }).observe(figure);
  figure.style.minHeight = `${height}px`;
  return figure;
}

/**
 * @param {HTMLElement} figure
 * @param {Chart} chart
 * @param {Pick<uPlot.Options, 'width' | 'height' | 'plugins'>} frame
 */
function plotInto(figure, { title, unit, series, marks = [], across }, frame) {
  const bands = series.filter((one) => one.shape === 'band');
  const lowerEdges = bands.map((band) => ({ ...band, values: band.lows ?? [] }));
  const bars = series.filter((one) => one.shape === 'bars');
  const data = columns([...series, ...lowerEdges], across || bars.length ? 0 : AROUND_A_LONE_TIME);
  const written = writer(unit, across);
  /** @param {Series} band */
  const lowerEdgeOf = (band) => 1 + series.length + bands.indexOf(band);
  /** @type {(one: Series) => uPlot.Series.Value} */
  const valueOf = (one) => (_, value, __, index) => {
    if (value == null || index == null) return '–';
    const low = one.shape === 'band' ? data[lowerEdgeOf(one)][index] : null;
    return (low == null ? '' : `${written(low)} to `) + written(value);
  };
  const plot = new uPlot(
    {
      ...frame,
      tzDate: utc,
      scales: across
        ? { x: { time: false } }
        : { x: bars.length ? { range: roomForBars(data[0]) } : {}, y: { range: fromZero } },
      axes: axes(unit, across),
      series: [
        across ? placeInLegend(across, data[0]) : { label: 'In UTC', value: '{MMM} {D} {HH}:{mm}' },
        ...series.map((one) => ({ ...style(one, bars), label: one.label, value: valueOf(one) })),
        ...lowerEdges.map((edge) => ({ ...style(edge, bars), class: 'trimtab-edge' })),
      ],
      bands: bands.map((band) => ({ series: [1 + series.indexOf(band), lowerEdgeOf(band)], fill: tint(band) })),
      cursor: { y: false },
      hooks: { draw: [(drawn) => marks.forEach((mark) => drawMark(drawn, mark))] },
    },
    data,
    figure,
  );
  series.forEach((one, index) => labelInLegend(plot, index + 1, one));
  Object.assign(plot.over, { tabIndex: 0, role: 'img', title: HELP, ariaLabel: describe(title, unit, series) });
  plot.over.addEventListener('keydown', (event) => steer(plot, event));
  return plot;
}

/**
 * Puts all series on one axis of time.
 * @param {Series[]} series
 * @param {number} margin on each side of a lone time, for which uPlot would show years and no level
 * @returns {uPlot.AlignedData}
 */
function columns(series, margin) {
  const first = Math.min(...series.filter((one) => !holds(one)).map((one) => timesOf(one)[0]));
  const from = Number.isFinite(first) ? first : -Infinity;
  const times = [...new Set(series.flatMap(timesOf))].filter((time) => time >= from).sort((a, b) => a - b);
  if (times.length === 1 && margin) times.splice(0, 1, times[0] - margin, times[0], times[0] + margin);
  return [times, ...series.map((one) => valuesAt(times, one))];
}

/**
 * A line passes over the times of other series, which uPlot wants as undefined.
 * @param {number[]} times
 * @param {Series} series
 */
function valuesAt(times, series) {
  if (series.shape === 'level') return times.map(() => series.values[0]);
  const own = timesOf(series);
  let latest = -1;
  return times.map((time) => {
    while (own[latest + 1] <= time) latest++;
    return holds(series) || own[latest] === time ? series.values[latest] : undefined;
  });
}

/** @param {Series} series */
function timesOf({ shape, times, start = 0, step = 1, values }) {
  return shape === 'level' ? [] : (times ?? values.map((_, index) => start + index * step));
}

/** @param {Series} series */
function holds({ shape }) {
  return shape === 'steps' || shape === 'level';
}

/** @param {Series} series */
function penOf({ pen = 0 }) {
  return PENS[pen % PENS.length];
}

/** @param {Series} series */
function tint(series) {
  return `${penOf(series).stroke}${series.shape === 'bars' && !penOf(series).dash.length ? 'bb' : '2a'}`;
}

/**
 * @param {Series} series
 * @param {Series[]} bars those that stand side by side
 * @returns {uPlot.Series}
 */
function style(series, bars) {
  const { stroke, dash } = penOf(series);
  const line = { stroke, dash: dash.map((length) => length * devicePixelRatio), width: 1.5 };
  const dotted = !holds(series) && series.shape !== 'bars';
  const points = dotted ? { show: true, filter: lonePoints, size: 4, fill: stroke } : { show: false };
  switch (series.shape) {
    case 'area':
      return { ...line, points, width: 1, fill: tint(series) };
    case 'band':
      return { stroke, points, width: 0.5 };
    case 'bars':
      return { ...line, points, fill: tint(series), paths: barPaths(bars.indexOf(series), bars.length) };
    case 'line':
      return { ...line, points };
    default:
      return { ...line, points, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }) };
  }
}

/**
 * A value with a gap on each side makes no line, so it gets a dot.
 * @param {uPlot} plot
 * @param {number} series
 */
function lonePoints(plot, series) {
  const values = plot.data[series];
  const own = Array.from(values, (_, index) => index).filter((index) => values[index] !== undefined);
  return own.filter((index, at) => values[index] != null && values[own[at - 1]] == null && values[own[at + 1]] == null);
}

/**
 * @param {number} position
 * @param {number} count
 */
function barPaths(position, count) {
  /** @param {uPlot} plot */
  const width = (plot) => (0.8 * spacing(plot.data[0])) / count;
  /** @param {uPlot} plot */
  const leftEdges = (plot) => Array.from(plot.data[0], (time) => time + (position - count / 2) * width(plot));
  return uPlot.paths.bars?.({
    disp: { x0: { unit: 1, values: leftEdges }, size: { unit: 1, values: (plot) => [width(plot)] } },
  });
}

/** @param {ArrayLike<number>} times */
function spacing(times) {
  const gaps = Array.from(times, (time, index) => time - times[index - 1]).slice(1);
  return gaps.length ? Math.min(...gaps) : DAY;
}

/**
 * @param {ArrayLike<number>} times
 * @returns {uPlot.Range.Function}
 */
function roomForBars(times) {
  const half = spacing(times) / 2;
  return (_, min, max) => [min - half, (times.length > 1 ? max : min) + half];
}

/** @type {uPlot.Range.Function} */
function fromZero(_, min, max) {
  return [Math.min(0, 1.05 * min), max > 0 ? 1.08 * max : Number(!(min < 0))];
}

/**
 * Values that do not start at zero need more digits to differ.
 * @param {string} unit
 * @param {Chart['across']} across
 * @returns {(value: number) => string}
 */
function writer(unit, across) {
  return (value) => (across ? `${MEASURE.format(value + 0)} ${unit}` : amount(value, unit));
}

/**
 * @param {Across} across
 * @param {ArrayLike<number>} places
 * @returns {uPlot.Series}
 */
function placeInLegend({ label, unit }, places) {
  const decimals = unit ? Math.min(6, Math.max(0, Math.ceil(1 - Math.log10(spacing(places))))) : 0;
  return { label, value: (_, place) => (place == null ? '–' : `${place.toFixed(decimals)} ${unit}`) };
}

/**
 * @param {string} unit
 * @param {Chart['across']} across
 * @returns {uPlot.Axis[]}
 */
function axes(unit, across) {
  const look = { font: FONT, stroke: '#4b5563', grid: { stroke: '#e8ecf1', width: 1 }, ticks: { show: false } };
  return [
    {
      ...look,
      size: 24,
      space: across ? 70 : 60,
      values: (_, ticks) => (across ? ticks.map((tick) => PLAIN.format(tick + 0)) : timeLabels(ticks)),
      ...(across && { label: [across.label, across.unit].filter(Boolean).join(' in '), labelFont: FONT, labelSize: 18 }),
      ...(across?.unit === '' && { incrs: WHOLE_STEPS }),
    },
    {
      ...look,
      size: (_, labels) => 14 + 6.5 * Math.max(4, ...(labels ?? []).map((label) => label.length)),
      space: 26,
      ...(unit === 'mebibytes' && { incrs: POWERS_OF_TWO }),
      values: (_, ticks) => ticks.map(writer(unit, across)),
    },
  ];
}

/** @param {number[]} ticks in epoch seconds */
function timeLabels(ticks) {
  const withinDay = ticks.some((tick) => tick % 60) ? formatSecond : formatTime;
  return ticks.map((tick) => (tick % DAY ? withinDay : formatDate)(utc(tick)));
}

/** @param {number} seconds */
function utc(seconds) {
  return uPlot.tzDate(new Date(seconds * 1000), 'Etc/UTC');
}

/**
 * @param {uPlot} plot
 * @param {{label: string, time: number}} mark
 */
function drawMark(plot, { label, time }) {
  const { ctx, bbox } = plot;
  const x = Math.round(plot.valToPos(time, 'x', true));
  if (x < bbox.left || x > bbox.left + bbox.width + 1) return;
  ctx.save();
  Object.assign(ctx, { fillStyle: '#1d2733', textAlign: 'right', textBaseline: 'bottom' });
  ctx.fillRect(x, bbox.top, devicePixelRatio, bbox.height);
  ctx.fillText(label, x, bbox.top - 2);
  ctx.restore();
}

/**
 * Gives a series a sample of its dash, and a button that hides it.
 * @param {uPlot} plot
 * @param {number} index
 * @param {Series} series
 */
function labelInLegend(plot, index, series) {
  const sample = element('canvas', { width: 24, height: 10 });
  const pen = /** @type {CanvasRenderingContext2D} */ (sample.getContext('2d'));
  const isFilled = ['area', 'band', 'bars'].includes(series.shape);
  Object.assign(pen, { strokeStyle: penOf(series).stroke, fillStyle: tint(series), lineWidth: 2 });
  pen.setLineDash(series.shape === 'band' ? [] : penOf(series).dash);
  if (isFilled) pen.fillRect(0, 0, 24, 10);
  pen.moveTo(0, isFilled ? 0 : 5);
  pen.lineTo(24, isFilled ? 0 : 5);
  pen.stroke();
  // uPlot hears the click as it passes the cell.
  const toggle = button(sample, () => (toggle.ariaPressed = String(!plot.series[index].show)), 'trimtab-key');
  toggle.ariaPressed = 'true';
  toggle.append(series.label);
  fill(plot.root.querySelectorAll('.u-series th')[index], toggle);
}

/**
 * @param {string} title
 * @param {string} unit
 * @param {Series[]} series
 */
function describe(title, unit, series) {
  const ranges = series.map(({ label, values }) => {
    const known = values.filter((value) => value != null);
    const ends = [Math.min, Math.max].map((pick) => amount(known.reduce((a, b) => pick(a, b)), unit));
    return `${label}: ${[...new Set(ends)].join(' to ')}.`;
  });
  return `${title}. ${ranges.join(' ')}`;
}

/**
 * @param {uPlot} plot
 * @param {KeyboardEvent} event
 */
function steer(plot, event) {
  const times = plot.data[0];
  const index = plot.cursor.idx ?? times.length - 1;
  const { min = 0, max = 0 } = plot.scales.x;
  const stride = Math.ceil((plot.valToIdx(max) - plot.valToIdx(min)) / 100) || 1;
  /** @param {number} to */
  const point = (to) => {
    const within = Math.max(plot.valToIdx(min), Math.min(plot.valToIdx(max), to));
    plot.setCursor({ left: plot.valToPos(times[within], 'x'), top: 1 });
  };
  /** @type {Record<string, () => void>} */
  const moves = {
    ArrowLeft: () => point(index - stride),
    ArrowRight: () => point(index + stride),
    '+': () => plot.setScale('x', { min: (min + times[index]) / 2, max: (max + times[index]) / 2 }),
    '-': () => plot.setData(plot.data),
  };
  if (Object.hasOwn(moves, event.key) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    moves[event.key]();
  }
}
