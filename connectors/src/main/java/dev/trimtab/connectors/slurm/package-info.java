/** Slurm, through its commands. */
package dev.trimtab.connectors.slurm;
