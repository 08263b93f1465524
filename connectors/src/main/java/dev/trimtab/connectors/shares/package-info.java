/** A cluster that gives each project a namespace with a quota. */
package dev.trimtab.connectors.shares;
