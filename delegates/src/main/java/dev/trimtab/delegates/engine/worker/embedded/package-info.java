/** The worker that runs inside the server. */
package dev.trimtab.delegates.engine.worker.embedded;
