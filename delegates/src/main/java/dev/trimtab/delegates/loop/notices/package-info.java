/** Who is told of what, and the delivery of notices apart from the work that caused them. */
package dev.trimtab.delegates.loop.notices;
