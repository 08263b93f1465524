// Charts of one span of time, under each other.

/** In pixels, beside every lane. */
export const MARGINS = { left: 110, right: 20 };

let sets = 0;

/**
 * A plugin for `drawChart`. All charts that get it have the same margins, cursor and zoom.
 * @param {(min: number, max: number) => void} onSpan is told the times that are in view
 * @returns {import('./uplot/uPlot.esm.js').default.Plugin}
 */
export function together(onSpan = () => {}) {
  const key = `lanes-${sets++}`;
  return {
    opts: (_, options) => {
      Object.assign(options.axes?.[1] ?? {}, { size: MARGINS.left });
      return { ...options, padding: [null, MARGINS.right, 0, 0], cursor: { ...options.cursor, sync: { key } } };
    },
    hooks: { setScale: ({ scales: { x } }) => x.min != null && x.max != null && onSpan(x.min, x.max) },
  };
}
