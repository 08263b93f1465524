// Where Trimtab appears in Cockpit. Cockpit loads this file before the login, and the pages need one,
// so each is fetched when it is first shown.

/**
 * @param {string} name of a module under forms/cockpit
 * @returns {(node: HTMLElement, context: object) => void}
 */
function page(name) {
  return (node, context) => {
    import(`/trimtab/forms/cockpit/${name}.js`).then(
      (module) => module.show(node, context),
      () => node.append('Trimtab could not be loaded. Reload the page, and log in again if it asks.'),
    );
  };
}

export default [
  {
    id: 'trimtab-link',
    pluginPoint: 'cockpit.navigation',
    priority: 1000,
    properties: { path: '#/trimtab' },
    /** @param {HTMLElement} node */
    render(node) {
      node.append(Object.assign(document.createElement('a'), { href: '#/trimtab', textContent: 'Trimtab' }));
    },
  },
  { id: 'trimtab-summary', pluginPoint: 'cockpit.dashboard', priority: 1000, render: page('dashboard') },
  { id: 'trimtab-page', pluginPoint: 'cockpit.route', properties: { path: '/trimtab' }, render: page('overview') },
  { id: 'trimtab-power-page', pluginPoint: 'cockpit.route', properties: { path: '/trimtab/power' }, render: page('power') },
  { id: 'trimtab-jobs-page', pluginPoint: 'cockpit.route', properties: { path: '/trimtab/jobs' }, render: page('jobs') },
  { id: 'trimtab-projects-page', pluginPoint: 'cockpit.route', properties: { path: '/projects' }, render: page('../projects/page') },
  {
    id: 'trimtab-plan-page',
    pluginPoint: 'cockpit.route',
    properties: { path: '/trimtab/plans/:id' },
    render: page('plan-page'),
  },
  {
    id: 'trimtab-plan',
    pluginPoint: 'cockpit.processInstance.runtime.tab',
    priority: 30,
    properties: { label: 'Plan' },
    render: page('plan-tab'),
  },
];
