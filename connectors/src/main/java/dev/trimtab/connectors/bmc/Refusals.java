package dev.trimtab.connectors.bmc;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** How often in a row a password was refused, and so how long it is left alone. */
record Refusals(int count, Instant until, String cause) {
  static final Refusals NONE = new Refusals(0, Instant.MIN, "");

  /** Accounts lock after three to five failures. A restarting BMC may refuse once. */
  private static final List<Duration> PAUSES =
      List.of(Duration.ofMinutes(15), Duration.ofHours(2), Duration.ofDays(1));

  Refusals oneMore(Instant now, String why) {
    Duration pause = PAUSES.get(Math.min(count, PAUSES.size() - 1));
    return new Refusals(count + 1, now.plus(pause).truncatedTo(ChronoUnit.MINUTES), why);
  }

  Optional<String> whyNotAt(Instant now) {
    return now.isBefore(until) ? Optional.of(inWords()) : Optional.empty();
  }

  String inWords() {
    return "%s To avoid a lock-out, this password is not tried again before %s."
        .formatted(cause, until);
  }
}
