/** Notices in words, with links into the web apps, and the webhooks and mail that carry them. */
package dev.trimtab.delegates.engine.notices;
