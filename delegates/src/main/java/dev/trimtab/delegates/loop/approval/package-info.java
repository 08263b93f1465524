/** Who may say yes, and the record that they did. */
package dev.trimtab.delegates.loop.approval;
