/** The worker loop, and its way to a server over HTTP. It needs neither Spring nor a database. */
package dev.trimtab.delegates.engine.worker;
