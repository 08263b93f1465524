// Simulated clusters of any size, for `demo --settings`.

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
  return recorded(join(folder, `oversized-${names.length}`), samples, cells.map((cell) => `${cell},2,1Gi`));
}

/**
 * The settings of a cluster whose first hosts are nearly full and whose last are empty. A simulated
 * host has 16 cores, and there are enough of them to be half full on average.
 * @param {string} folder
 * @param {number} hosts
 * @param {string[]} namespaces which take turns
 */
export function skewedCluster(folder, hosts, namespaces) {
  const names = Array.from({ length: 2 * hosts }, (_, index) => `${namespaces[index % namespaces.length]}/web-${index}/main`);
  const samples = names.flatMap((name) => [0, 1].map((index) => `${name},${new Date(START + index * PERIOD).toISOString()},1,5e8`));
  return recorded(join(folder, `skewed-${hosts}`), samples, names.map((name) => `${name},4,6Gi`));
}

/**
 * @param {string} stem of both files' names
 * @param {string[]} samples
 * @param {string[]} sizes
 */
function recorded(stem, samples, sizes) {
  const [usage, requests] = [`${stem}-usage.csv`, `${stem}-requests.csv`];
  writeFileSync(usage, ['series,timestamp,cpu_cores,memory_bytes', ...samples].join('\n'));
  writeFileSync(requests, ['series,cpu_request_cores,memory_request_bytes', ...sizes].join('\n'));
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
