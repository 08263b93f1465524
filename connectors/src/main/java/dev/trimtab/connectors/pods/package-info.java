/** A cluster that runs pods on hosts: where they are, and how to move and deploy them. */
package dev.trimtab.connectors.pods;
