// Each connector's health, and the age of its data.

import { read } from '../api.js';
import { badge } from '../dom.js';
import { age } from '../format.js';
import { list } from './list.js';

/** @typedef {import('./live.js').Live} Live */
/** @typedef {{cluster: string | null, connector: string, healthy: boolean, detail: string, dataAgeSeconds: number | null}} Connector */

/** @param {Live} live */
export function connectors(live) {
  async function load() {
    /** @type {Connector[]} */
    const all = await read('/api/connectors');
    return all.sort((a, b) => Number(a.healthy) - Number(b.healthy));
  }

  return list(live, load, {
    label: 'Connectors',
    empty: 'There are none. Name a cluster under trimtab.clusters in the settings.',
    columns: [
      {
        heading: 'Connector',
        className: 'trimtab-tight',
        cell: ({ cluster, connector }) => (cluster ? `${cluster}: ${connector}` : connector),
      },
      { heading: 'Health', cell: ({ healthy }) => (healthy ? badge('good', 'up') : badge('bad', 'down')) },
      {
        heading: 'Age of data',
        className: 'trimtab-tight',
        cell: ({ dataAgeSeconds }) => (dataAgeSeconds == null ? '–' : age(dataAgeSeconds)),
      },
      { heading: 'Detail', cell: (connector) => connector.detail },
    ],
  });
}
