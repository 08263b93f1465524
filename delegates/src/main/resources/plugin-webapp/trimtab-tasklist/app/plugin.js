// The Projects page in Tasklist. Tasklist loads this file before the login, and the page needs one, so
// it is fetched when it is first shown.

const PAGE = '/trimtab/forms/projects/page.js';

export default [
  {
    id: 'trimtab-projects-link',
    pluginPoint: 'tasklist.navbar.action',
    priority: 1000,
    /** @param {HTMLElement} node */
    render(node) {
      const icon = Object.assign(document.createElement('span'), { className: 'glyphicon glyphicon-book', ariaHidden: 'true' });
      node.appendChild(Object.assign(document.createElement('a'), { href: '#/projects' })).append(icon, ' Projects');
    },
  },
  {
    id: 'trimtab-projects-page',
    pluginPoint: 'tasklist.route',
    properties: { path: '/projects' },
    /** @param {HTMLElement} node */
    render(node) {
      import(PAGE).then(
        (page) => page.show(node),
        () => node.append('Projects could not be loaded. Reload the page, and log in again if it asks.'),
      );
    },
  },
];
