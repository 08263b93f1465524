package dev.trimtab.connectors.simulation.batch;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** The jobs that users submit, one every ten minutes. They keep nearly half of the nodes busy. */
final class Users {
  static final long EVERY_SECONDS = 600;

  /** Those who opt in submit 4 to 18 hours ahead, so some thirty such jobs are always pending. */
  private static final int LEAST_NOTICE_HOURS = 4;

  private static final int MOST_NOTICE_HOURS = 18;
  private static final Duration START_WITHIN = Duration.ofHours(36);

  private static final List<UserJob> LARGE =
      List.of(
          UserJob.of(16, Duration.ofMinutes(60)).by("physics", "simulate"),
          UserJob.of(8, Duration.ofMinutes(90)).by("search", "index-logs"),
          UserJob.of(8, Duration.ofMinutes(45)).by("chen", "back-up"));
  private static final List<UserJob> SMALL =
      List.of(
          UserJob.of(1, Duration.ofMinutes(25)).by("dara", "query"),
          UserJob.of(2, Duration.ofMinutes(15)).by("eli", "compile"),
          UserJob.of(4, Duration.ofMinutes(10)).by("physics", "analyse"));

  private Users() {}

  static UserJob submitAt(long time) {
    long number = time / EVERY_SECONDS;
    SplittableRandom random = new SplittableRandom(number).split();
    boolean large = number % 2 == 0;
    List<UserJob> habits = large ? LARGE : SMALL;
    UserJob usual = habits.get(random.nextInt(habits.size()));
    Duration runs = usual.runs().multipliedBy(random.nextInt(80, 121)).dividedBy(100);
    UserJob job = UserJob.of(usual.processors(), runs).by(usual.user(), usual.type());
    Duration notice = Duration.ofHours(random.nextInt(LEAST_NOTICE_HOURS, MOST_NOTICE_HOURS + 1));
    return large ? job.optedIn(START_WITHIN).notFor(notice) : job;
  }
}
