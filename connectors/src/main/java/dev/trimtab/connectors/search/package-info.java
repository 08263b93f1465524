/** Finds projects by keywords and conditions, in a Lucene index that follows the database. */
package dev.trimtab.connectors.search;
