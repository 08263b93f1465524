/** The commands that start the server, and the application that they start. */
package dev.trimtab.server;
