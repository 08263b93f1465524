/** The loop that every change goes through. It knows no kind of plan, and no process engine. */
package dev.trimtab.delegates.loop;
