/** Counts of projects, their time to a decision, and what they were granted and used. */
package dev.trimtab.algorithms.projects.statistics;
