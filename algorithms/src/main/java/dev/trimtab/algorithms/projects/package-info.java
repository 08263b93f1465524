/** Applications for a share of a cluster, who may read them, and their statistics. */
package dev.trimtab.algorithms.projects;
