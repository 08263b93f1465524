"use strict";

/* global uPlot */
/* exported TrimtabCharts */

/**
 * @typedef {{start: number, step: number, values: number[]}} Spans peaks, with -1 for a gap
 * @typedef {{label: string, times: number[], values: number[]}} Level
 * @typedef {{usage: Spans, levels: Level[]}} Chart
 * @typedef {{title: string, format: (amount: number) => string, ticks?: number[]}} Resource
 * @typedef {{times: number[], values: number[]}} Line
 * @typedef {{title: string, actual: Line, forecast: Line, upper: Line}} ForecastChart
 * @typedef {{cpu: Chart, memory: Chart} | ForecastChart} SeriesCharts
 */

/** Usage over time under its requests or its forecasts. Needs uPlot. */
const TrimtabCharts = (() => {
  const HEIGHT = 230;
  const LEVEL_STYLES = [{ stroke: "#c2410c" }, { stroke: "#5b6775", dash: [6, 4] }];
  const DATE = uPlot.fmtDate("{MMM} {D}");
  const TIME = uPlot.fmtDate("{HH}:{mm}");

  /** @param {number} number */
  const short = (number) => Number(number.toFixed(2));
  /** @type {Resource} */
  const cpu = { title: "CPU", format: (millicores) => `${short(millicores)}m` };
  /** @type {Resource} */
  const memory = {
    title: "Memory",
    format: (mib) => (mib < 1024 ? `${short(mib)}Mi` : `${short(mib / 1024)}Gi`),
    ticks: Array.from({ length: 41 }, (_, power) => 2 ** power),
  };
  /** @param {number} seconds */
  const utc = (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC");

  /**
   * Puts the spans of usage and the changes of every level on one axis of time.
   * @param {Spans} usage
   * @param {Level[]} levels
   * @returns {import("uplot").AlignedData}
   */
  function columns({ start, step, values }, levels) {
    const spans = values.map((_, index) => start + index * step);
    const changes = levels.flatMap((level) => level.times).filter((time) => time > start);
    const times = [...new Set([...spans, ...changes])].sort((a, b) => a - b);
    const peaks = times.map((time) => values[Math.floor((time - start) / step)]);
    /** @param {Level} level */
    const inForce = (level) =>
      times.map((time) => level.values[level.times.findLastIndex((since) => since <= time)] || null);
    return [times, peaks.map((peak) => (peak >= 0 ? peak : null)), ...levels.map(inForce)];
  }

  /**
   * Draws a chart that fills the element's width, and returns it to be resized or destroyed.
   * @param {HTMLElement} element
   * @param {Resource} resource
   * @param {Chart} chart
   */
  function draw(element, resource, { usage, levels }) {
    /** @type {import("uplot").Series} */
    const line = {
      paths: uPlot.paths.stepped?.({ align: 1 }),
      points: { show: false },
      value: (_, amount) => (amount == null ? "-" : resource.format(amount)),
    };
    const set = levels.filter((level) => level.values.some((value) => value > 0));
    const series = [
      { ...line, label: "Peak use", stroke: "#0b6bcb", fill: "#0b6bcb22" },
      ...set.map(({ label }, index) => ({ ...line, label, width: 2, ...LEVEL_STYLES[index] })),
    ];
    /** @type {import("uplot").Scale} */
    const y = { range: (_, min, max) => [0, Math.max(max * 1.05, 1)] };
    return new uPlot({ ...options(element, resource, series), scales: { y } }, columns(usage, set), element);
  }

  /**
   * @param {HTMLElement} element
   * @param {ForecastChart} chart
   */
  function drawForecast(element, { title, actual, forecast, upper }) {
    const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
    /** @param {number} amount */
    const format = (amount) => compact.format(amount).replace("B", "G");
    /** @type {import("uplot").Series} */
    const line = { points: { show: false }, value: (_, amount) => (amount == null ? "-" : format(amount)) };
    const series = [
      { ...line, label: "Actual", stroke: "#0b6bcb", width: 1.5 },
      { ...line, label: "Forecast", width: 1.5, ...LEVEL_STYLES[0] },
      { ...line, label: "95% quantile", ...LEVEL_STYLES[1] },
    ];
    const lines = [actual, forecast, upper];
    const joined = uPlot.join(lines.map(({ times, values }) => [times, values]));
    const layout = options(element, { title, format }, series);
    return new uPlot({ ...layout, height: 1.6 * HEIGHT }, joined, element);
  }

  /**
   * @param {HTMLElement} element
   * @param {Resource} resource
   * @param {import("uplot").Series[]} series
   * @returns {import("uplot").Options}
   */
  function options(element, resource, series) {
    return {
      title: resource.title,
      width: element.clientWidth,
      height: HEIGHT,
      tzDate: utc,
      cursor: { sync: { key: "trimtab" } },
      axes: [
        {
          size: 30,
          space: 70,
          values: (_, ticks) => ticks.map((tick) => (tick % 86400 ? TIME : DATE)(utc(tick))),
        },
        { size: 70, incrs: resource.ticks, values: (_, ticks) => ticks.map(resource.format) },
      ],
      series: [{ value: "{YYYY}-{MM}-{DD} {HH}:{mm}" }, ...series],
    };
  }

  /**
   * @param {HTMLElement} element
   * @param {SeriesCharts} charts
   */
  function drawAll(element, charts) {
    return "cpu" in charts
      ? [draw(element, cpu, charts.cpu), draw(element, memory, charts.memory)]
      : [drawForecast(element, charts)];
  }

  return { drawAll };
})();
