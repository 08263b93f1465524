/**
 * Tables in files, as people and spreadsheets save them. {@link
 * dev.trimtab.connectors.tables.Table} reads any of them; each format only names its columns.
 */
package dev.trimtab.connectors.tables;
