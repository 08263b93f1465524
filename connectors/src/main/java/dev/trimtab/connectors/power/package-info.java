/** What Trimtab measures of hosts and VMs. */
package dev.trimtab.connectors.power;
