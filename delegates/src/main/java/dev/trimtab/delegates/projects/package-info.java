/** The steps of applying for a share of a cluster, reviewing, and reporting results. */
package dev.trimtab.delegates.projects;
