/**
 * A cluster as plain data. Hosts, containers, services and resources are numbered from 0, and the
 * arrays are indexed by those numbers. Nothing changes an array once it is in one of these records.
 */
package dev.trimtab.algorithms.placement.model;
