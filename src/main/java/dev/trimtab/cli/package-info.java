/** The command line. Its offline commands start no engine and load no Spring. */
package dev.trimtab.cli;
