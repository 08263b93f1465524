/** The commands that call a running server. They load no Spring. */
package dev.trimtab.cli.remote;
