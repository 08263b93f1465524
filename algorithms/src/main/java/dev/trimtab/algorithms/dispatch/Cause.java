package dev.trimtab.algorithms.dispatch;

/** Why a job starts now. */
enum Cause {
  FIRST("It is first in the queue."),
  URGENT("It is urgent."),
  DEADLINE("Its deadline is the nearest."),
  OVERDUE("It has waited long, so its start was booked."),
  SMALL("It is next by its expected run time and its processors."),
  BACKFILL("It fits in a gap that the jobs before it cannot use.");

  private final String sentence;

  Cause(String sentence) {
    this.sentence = sentence;
  }

  String sentence() {
    return sentence;
  }
}
