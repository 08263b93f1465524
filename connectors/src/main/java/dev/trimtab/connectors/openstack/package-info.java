/** A cloud of VMs on Keystone, Nova, Placement, Glance and Neutron. */
package dev.trimtab.connectors.openstack;
