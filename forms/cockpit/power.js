// The Power page: which hosts are near their limit, and which cannot be read?

import { read } from '../api.js';
import { button, card, element, fill } from '../dom.js';
import { age, amount, count, number } from '../format.js';
import { bar } from '../hosts.js';
import { pictureAt } from '../picture.js';
import { Table } from '../table.js';
import { TRUST, drawColumns, isHot } from '../watts.js';
import { Live } from './live.js';
import { note, section } from './parts.js';

/**
 * @typedef {object} Host as /api/power gives it
 * @property {string} name
 * @property {number | null} watts
 * @property {number | null} forecastWatts
 * @property {boolean} trusted
 * @property {number} limitWatts
 * @property {string | null} source
 * @property {number} ageSeconds
 * @property {string | null} whyUnknown
 * @typedef {Host & {draw: import('../watts.js').Draw | null}} Row
 */

const PAGE = 15;
const CHART_HEIGHT = 200;

/** @param {HTMLElement} node */
export function show(node) {
  document.title = 'Camunda Cockpit | Trimtab power';
  const live = new Live(node, 'trimtab-page');
  const place = element('div', {}, note('Reading the watts…'));
  /** @type {Map<string, ClusterPanel>} */
  const panels = new Map();
  live.show(element('div', { className: 'trimtab-top' }, element('h1', {}, element('a', { href: '#/trimtab' }, 'Trimtab'), ' / Power')), place);
  live.follow(
    /** @returns {Promise<{cluster: string, hosts: Host[]}[]>} */ () => read('/api/power'),
    (clusters) => {
      if (!panels.size) fill(place, !clusters.length && note('No cluster runs VMs. Name one under trimtab.clusters in the settings.'));
      for (const { cluster, hosts } of clusters) {
        const panel = panels.get(cluster) ?? new ClusterPanel(cluster);
        if (!panels.has(cluster)) place.append(panel.element);
        panels.set(cluster, panel);
        panel.show(hosts);
      }
    },
  );
}

class ClusterPanel {
  #cluster;
  #table;
  #cards = element('div', { className: 'trimtab-cards' });
  #chart = element('div', { className: 'trimtab-wide' });

  /** @param {string} cluster */
  constructor(cluster) {
    this.#cluster = cluster;
    const [watts, forecast, limit] = drawColumns();
    this.#table = new Table({
      label: `Hosts of ${cluster}`,
      rows: /** @type {Row[]} */ ([]),
      pageSize: PAGE,
      empty: 'No host has been read yet. Connectors, on the Trimtab page, shows whether the cloud answers.',
      search: (host) => `${host.name} ${host.source ?? `unknown ${host.whyUnknown}`}`,
      columns: [
        { heading: 'Host', sortBy: (host) => host.name, cell: (host) => host.name },
        watts,
        forecast,
        { ...limit, sortBy: (host) => host.limitWatts, cell: (host) => amount(host.limitWatts, 'W') },
        { heading: 'Of its limit', className: 'trimtab-tight', sortBy: percent, cell: gauge },
        { heading: 'Source, or why unknown', sortBy: (host) => host.source ?? '', cell: (host) => host.source ?? host.whyUnknown },
        { heading: 'Age', className: 'trimtab-tight', cell: (host) => age(host.ageSeconds) },
        { heading: 'Last day', cell: ({ name }) => Object.assign(button('Chart', () => this.#draw(name)), { ariaLabel: `Chart of ${name}` }) },
      ],
    });
    this.element = section(cluster, this.#cards, this.#chart, this.#table.element, note(`${TRUST} Ages are on the cluster’s clock.`));
  }

  /** @param {Host[]} hosts */
  show(hosts) {
    /** @param {Row} host */
    const group = (host) => [isHot(host), !host.draw, true].indexOf(true);
    const rows = hosts.map(rowOf).sort((a, b) => group(a) - group(b) || percent(b) - percent(a));
    const known = rows.flatMap(({ draw }) => draw ?? []);
    const total = known.reduce((sum, draw) => sum + draw.watts, 0);
    const all = `of ${count(rows.length, 'host')}`;
    fill(
      this.#cards,
      card('Drawing', known.length ? amount(total, 'W') : 'unknown', `on ${count(known.length, 'host')} that answered`),
      card('Over their limit, or about to be', number(rows.filter(isHot).length), all),
      card('Unknown', number(rows.length - known.length), all),
    );
    this.#table.setRows(rows);
  }

  /** @param {string} host */
  #draw(host) {
    fill(this.#chart, pictureAt(`/api/power/picture?${new URLSearchParams({ cluster: this.#cluster, host })}`, CHART_HEIGHT));
  }
}

/**
 * @param {Host} host
 * @returns {Row}
 */
function rowOf(host) {
  const { watts, forecastWatts: forecast, trusted, limitWatts: limit } = host;
  return { ...host, draw: watts == null ? null : { watts, forecast, trusted, limit, expected: trusted ? (forecast ?? watts) : watts } };
}

/** @param {Row} host */
function percent({ watts, limitWatts }) {
  return watts == null ? -1 : (100 * watts) / limitWatts;
}

/** @param {Row} host */
function gauge(host) {
  return host.draw ? [`${Math.round(percent(host))}%`, bar(percent(host), percent(host) > 100 ? 'trimtab-over' : 'trimtab-after')] : '–';
}
