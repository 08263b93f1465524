/** The /api endpoints: runs, plans, the ledger and the pause. */
package dev.trimtab.delegates.engine.api;
