/** Reads a server's watts from its BMC, through ipmitool or Redfish. */
package dev.trimtab.connectors.bmc;
