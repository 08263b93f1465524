/** What Trimtab needs of a cloud that runs VMs. */
package dev.trimtab.connectors.cloud;
