package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How times and counts read in an epoch's plans and ledger. */
final class Words {
  private static final DateTimeFormatter MINUTES = format("d MMM HH:mm 'UTC'");
  private static final DateTimeFormatter SECONDS = format("d MMM HH:mm:ss 'UTC'");

  private Words() {}

  /** Such as "3 Mar 11:00 UTC". */
  static String time(long time) {
    return (time % 60 == 0 ? MINUTES : SECONDS).format(Instant.ofEpochSecond(time));
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static String tenths(double amount) {
    return String.format(Locale.ROOT, "%.1f", amount);
  }

  /** Names the first few jobs that will be late, and says why. Empty if there are none. */
  static String late(List<Skip> late) {
    int named = 3;
    return Stream.concat(
            late.stream().limit(named).map(one -> "Late: " + one.target() + ". " + one.reason()),
            late.size() > named
                ? Stream.of("So will be " + (late.size() - named) + " more.")
                : Stream.empty())
        .collect(joining(" "));
  }

  static String sentences(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(" "));
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }
}
