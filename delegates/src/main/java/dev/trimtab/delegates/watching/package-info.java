/** Watched folders: each observation that arrives in one starts one run, once it is complete. */
package dev.trimtab.delegates.watching;
