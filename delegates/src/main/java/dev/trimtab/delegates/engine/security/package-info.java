/** Logins, roles, and the engine defaults that would let someone around an approval. */
package dev.trimtab.delegates.engine.security;
