/** Sun, prices and carbon, and the battery. */
package dev.trimtab.connectors.energy;
