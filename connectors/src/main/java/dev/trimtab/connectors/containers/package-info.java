/** A cluster that runs containers: what it holds, how to resize it, and how it fares. */
package dev.trimtab.connectors.containers;
