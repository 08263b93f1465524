// Clusters of over-sized containers with any names, for `demo --settings`.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const START = Date.UTC(2024, 2, 4);
const SAMPLES = 96;
const PERIOD = 30 * 60 * 1000;

/**
 * Writes two days of usage, and returns the settings of a cluster that stands still.
 * @param {string} folder
 * @param {string[]} names
 */
export function oversizedCluster(folder, names) {
  const cells = names.map((name) => `"${name.replaceAll('"', '""')}"`);
  const samples = cells.flatMap((cell, container) =>
    Array.from({ length: SAMPLES }, (_, index) => {
      const cores = 0.5 + (container % 7) / 20 + 0.2 * Math.sin((2 * Math.PI * index) / 48);
      return `${cell},${new Date(START + index * PERIOD).toISOString()},${cores.toFixed(3)},${5e8 + 1e6 * (index % 9)}`;
    }),
  );
  const usage = join(folder, `usage-${names.length}.csv`);
  const requests = join(folder, `requests-${names.length}.csv`);
  writeFileSync(usage, ['series,timestamp,cpu_cores,memory_bytes', ...samples].join('\n'));
  writeFileSync(requests, ['series,cpu_request_cores,memory_request_bytes', ...cells.map((cell) => `${cell},2,1Gi`)].join('\n'));
  return { type: 'simulated', speed: 0, usage, requests };
}

/**
 * @param {string} folder
 * @param {object} trimtab what goes under that key
 */
export function settingsFile(folder, trimtab) {
  const file = join(folder, 'settings.yml');
  writeFileSync(file, JSON.stringify({ trimtab }));
  return file;
}
