/** Trimtab's own tables, on H2 or PostgreSQL: plans, the journal, approvals and the ledger. */
package dev.trimtab.connectors.store;
