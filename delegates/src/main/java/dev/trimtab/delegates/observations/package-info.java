/**
 * An observation's way from a raw file to a published result: the steps of {@code
 * preprocess-observation}, and the job that a worker does for it.
 */
package dev.trimtab.delegates.observations;
