/** Granting a project its namespace and quota, withdrawing the quota, and sampling its use. */
package dev.trimtab.delegates.kinds.shares;
