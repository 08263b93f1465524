// A table to sort, filter and page through. Only one page of rows is in the document at a time.

import { button, element, fill } from './dom.js';
import { number } from './format.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string | Node} heading
 * @property {(row: Row) => import('./dom.js').Child | import('./dom.js').Child[]} cell
 * @property {(row: Row) => string | number} [sortBy] numbers start with the largest, texts with A
 * @property {string} [className] such as trimtab-number
 */

/**
 * @template Row
 * @typedef {object} TableOptions
 * @property {string} label what the rows are, such as "Actions"
 * @property {Column<Row>[]} columns
 * @property {Row[]} rows
 * @property {(row: Row) => string} [search] the text that the filter box looks in; without it there is no box
 * @property {Node[]} [tools] go beside the filter box
 * @property {number} [pageSize]
 * @property {string} [empty] shown while there are no rows
 * @property {(row: Row) => Node | undefined} [below] spans the table under its row
 * @property {(row: Row, line: HTMLTableRowElement) => void} [decorate]
 * @property {() => void} [onDraw]
 */

const COLLATOR = new Intl.Collator('en', { numeric: true });

/** @template Row */
export class Table {
  #options;
  #rows;
  /** @type {Row[]} */
  #matching = [];
  /** @type {(row: Row) => boolean} */
  #admits = () => true;
  /** @type {(a: Row, b: Row) => number} */
  #order = () => 0;
  #page = 0;
  #filter = element('input', { type: 'search', placeholder: 'Filter', oninput: () => this.#select(0) });
  #headings = element('tr');
  #body = element('tbody');
  #position = element('span', { role: 'status' });
  #previous = button('Previous', () => this.#turnTo(this.#page - 1));
  #next = button('Next', () => this.#turnTo(this.#page + 1));
  #pager = element('div', { className: 'trimtab-pager' }, this.#position, this.#previous, this.#next);

  /** @param {TableOptions<Row>} options */
  constructor(options) {
    this.#options = { pageSize: 25, empty: 'There are none.', ...options };
    this.#rows = options.rows;
    this.#filter.ariaLabel = `Filter ${options.label.toLowerCase()}`;
    fill(this.#headings, ...options.columns.map((column) => this.#heading(column)));
    this.element = element(
      'div',
      { className: 'trimtab-table' },
      element('div', { className: 'trimtab-tools' }, options.search && this.#filter, ...(options.tools ?? [])),
      element('table', { ariaLabel: options.label }, element('thead', {}, this.#headings), this.#body),
      this.#pager,
    );
    this.#select(0);
  }

  /** The rows that pass the filters, on all pages. */
  get matching() {
    return this.#matching;
  }

  /**
   * Keeps the order, the filter, the page and the place of the keyboard's focus.
   * @param {Row[]} rows
   */
  setRows(rows) {
    const controls = () => [...this.#body.querySelectorAll('a, button, input')];
    const focused = controls().findIndex((control) => control === document.activeElement);
    this.#rows = rows;
    this.#select(this.#page);
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
  }

  /**
   * Filters by more than the text in the box.
   * @param {(row: Row) => boolean} admits
   */
  narrow(admits) {
    this.#admits = admits;
    this.#select(0);
  }

  /** @param {Column<Row>} column */
  #heading({ heading, sortBy, className = '' }) {
    const cell = element('th', { scope: 'col', className });
    return fill(cell, sortBy ? button(heading, () => this.#sort(cell, sortBy), 'trimtab-sort') : heading);
  }

  /**
   * @param {HTMLElement} heading
   * @param {(row: Row) => string | number} key
   */
  #sort(heading, key) {
    const isText = this.#rows.some((row) => typeof key(row) === 'string');
    const ascending = heading.ariaSort ? heading.ariaSort === 'descending' : isText;
    for (const other of this.#headings.cells) other.ariaSort = null;
    heading.ariaSort = ascending ? 'ascending' : 'descending';
    /** @type {(a: Row, b: Row) => number} */
    const compare = (a, b) => (isText ? COLLATOR.compare(`${key(a)}`, `${key(b)}`) : +key(a) - +key(b));
    this.#order = ascending ? compare : (a, b) => compare(b, a);
    this.#select(0);
  }

  /** @param {number} page */
  #select(page) {
    const words = this.#filter.value.toLowerCase().match(/\S+/g) ?? [];
    /** @param {Row} row */
    const hasWords = (row) => words.every((word) => this.#options.search?.(row).toLowerCase().includes(word));
    this.#matching = this.#rows.filter((row) => this.#admits(row) && hasWords(row)).sort(this.#order);
    this.#turnTo(page);
  }

  /** @param {number} page */
  #turnTo(page) {
    const { pageSize, columns, empty, onDraw } = this.#options;
    const total = this.#matching.length;
    const lastPage = Math.max(0, Math.ceil(total / pageSize) - 1);
    this.#page = Math.max(0, Math.min(page, lastPage));
    const first = this.#page * pageSize;
    const shown = this.#matching.slice(first, first + pageSize);
    const nothing = this.#rows.length ? 'Nothing matches the filter.' : empty;
    fill(
      this.#body,
      ...shown.flatMap((row) => this.#lines(row)),
      !total && element('tr', {}, element('td', { colSpan: columns.length, className: 'trimtab-muted' }, nothing)),
    );
    this.#position.textContent = `${number(first + 1)} to ${number(first + shown.length)} of ${number(total)}`;
    // A button that is really disabled would drop the keyboard's focus.
    this.#previous.ariaDisabled = String(this.#page === 0);
    this.#next.ariaDisabled = String(this.#page === lastPage);
    this.#pager.hidden = lastPage === 0;
    if (onDraw) queueMicrotask(onDraw);
  }

  /** @param {Row} row */
  #lines(row) {
    const { columns, below, decorate } = this.#options;
    const cells = columns.map(({ cell, className = '' }) => element('td', { className }, ...[cell(row)].flat()));
    const line = element('tr', {}, ...cells);
    decorate?.(row, line);
    const more = below?.(row);
    return [line, more && element('tr', { className: 'trimtab-below' }, element('td', { colSpan: columns.length }, more))];
  }
}
