/** Which waiting job starts next, and on which node. */
package dev.trimtab.algorithms.dispatch;
