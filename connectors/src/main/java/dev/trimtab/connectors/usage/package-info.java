/** Where the history of CPU and memory use comes from. */
package dev.trimtab.connectors.usage;
