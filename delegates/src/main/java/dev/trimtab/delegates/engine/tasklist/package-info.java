/** What Trimtab changes in Tasklist outside its own forms. */
package dev.trimtab.delegates.engine.tasklist;
