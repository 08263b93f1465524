package dev.trimtab.algorithms.green.model;

/** One way to plan an epoch. The same arguments give the same timetable. */
@FunctionalInterface
public interface EpochPlanner {
  Timetable plan(Epoch epoch, Outlook outlook);
}
