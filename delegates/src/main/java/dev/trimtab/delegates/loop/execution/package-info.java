/** Carries out an approved plan in short steps, each of which can safely run twice. */
package dev.trimtab.delegates.loop.execution;
