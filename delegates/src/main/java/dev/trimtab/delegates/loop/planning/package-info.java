/** From a request to a stored plan. */
package dev.trimtab.delegates.loop.planning;
