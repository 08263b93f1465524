/** Batch jobs: their queue, the dispatcher of each cluster, and the plans that submit them. */
package dev.trimtab.delegates.kinds.jobs;
