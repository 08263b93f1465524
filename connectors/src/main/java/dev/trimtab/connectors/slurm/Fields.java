package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchJob;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's ways to write a value. Any other is an {@link IllegalArgumentException}. */
final class Fields {
  private static final Set<String> NO_TIME = Set.of("N/A", "NONE", "None", "Unknown");

  /** INVALID stands for more than a year. */
  private static final Set<String> NO_LIMIT =
      Set.of("UNLIMITED", "NOT_SET", "INVALID", "Partition_Limit");

  private static final Pattern SPAN = Pattern.compile("(?:(\\d+)-)?(?:(\\d+):)?(\\d+):(\\d+)");
  private static final Pattern MEMORY = Pattern.compile("(?:^|,)mem=([\\d.]+)([KMGTP]?)");
  private static final Pattern CODE_AND_SIGNAL = Pattern.compile("(\\d+):(\\d+)");

  private Fields() {}

  static Optional<Instant> time(String text) {
    return NO_TIME.contains(text)
        ? Optional.empty()
        : Optional.of(
            Instant.ofEpochSecond(Integer.toUnsignedLong(Integer.parseUnsignedInt(text))));
  }

  /** Such as 10:00 for ten minutes, or 1-12:00:00. */
  static Duration limit(String text) {
    if (NO_LIMIT.contains(text)) {
      return BatchJob.NO_LIMIT;
    }
    Matcher span = SPAN.matcher(text);
    if (!span.matches()) {
      throw new IllegalArgumentException(text);
    }
    return Duration.ofDays(number(span, 1))
        .plusHours(number(span, 2))
        .plusMinutes(number(span, 3))
        .plusSeconds(number(span, 4));
  }

  /** From a list such as cpu=2,mem=1.50G,node=1. A job may ask for none. */
  static long mebibytes(String resources) {
    Matcher memory = MEMORY.matcher(resources);
    if (!memory.find()) {
      return 0;
    }
    int steps = memory.group(2).isEmpty() ? 0 : "KMGTP".indexOf(memory.group(2)) - 1;
    return Math.round(Double.parseDouble(memory.group(1)) * Math.pow(1024, steps));
  }

  /**
   * As a shell tells it, with 137 for signal 9. Slurm 24.11 gives 3:0, and 22.05 the status of
   * wait(2), 768.
   */
  static int exitCode(String text) {
    Matcher pair = CODE_AND_SIGNAL.matcher(text);
    int code = pair.matches() ? number(pair, 1) : (int) (Long.parseLong(text) >> 8) & 0xFF;
    return signal(text) == 0 ? code : 128 + signal(text);
  }

  /** That of an exit code, or 0. */
  static int signal(String text) {
    Matcher pair = CODE_AND_SIGNAL.matcher(text);
    return pair.matches() ? number(pair, 2) : (int) Long.parseLong(text) & 0x7F;
  }

  /** Some programs print a null pointer. */
  static String orEmpty(String text) {
    return text.equals("(null)") || text.equals("None assigned") ? "" : text;
  }

  static int number(Matcher matcher, int group) {
    return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
  }
}
