/** A batch system: its nodes, its jobs, and the templates that Trimtab may submit. */
package dev.trimtab.connectors.batch;
