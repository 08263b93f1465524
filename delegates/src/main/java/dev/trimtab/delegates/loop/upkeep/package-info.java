/** What Trimtab starts by itself: schedules, and reverts of changes that did harm later. */
package dev.trimtab.delegates.loop.upkeep;
