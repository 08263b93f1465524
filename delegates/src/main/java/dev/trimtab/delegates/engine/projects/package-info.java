/** Projects as the engine has them: their open tasks, and what it must not remember. */
package dev.trimtab.delegates.engine.projects;
