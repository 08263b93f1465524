package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one reading at a time use an account, and keeps a wrong password from locking it. */
final class LoginGuard {
  /** BMCs lock an account after three to five failures. A restarting one may refuse once. */
  private static final List<Duration> PAUSES =
      List.of(Duration.ofMinutes(15), Duration.ofHours(2), Duration.ofDays(1));

  private record Refusals(int count, Instant until, String why) {}

  private final InstantSource wall;
  private final Lock inUse = new ReentrantLock();
  private final Map<String, Refusals> byPassword = new HashMap<>();

  LoginGuard(InstantSource wall) {
    this.wall = wall;
  }

  /** A new password is tried at once. */
  PowerReading read(HostReader reader, String password, Deadline round, Duration timeout)
      throws InterruptedException {
    if (!inUse.tryLock(round.within(timeout).millisLeft(), TimeUnit.MILLISECONDS)) {
      throw BmcFailure.silence();
    }
    try {
      return attempt(reader, password, round.within(timeout));
    } finally {
      inUse.unlock();
    }
  }

  private PowerReading attempt(HostReader reader, String password, Deadline deadline) {
    Refusals before = byPassword.get(password);
    if (before != null && wall.instant().isBefore(before.until())) {
      return new PowerReading.Unknown(before.why());
    }
    try {
      PowerReading reading = reader.read(password, deadline);
      byPassword.remove(password);
      return reading;
    } catch (BmcFailure.Refused refusal) {
      int count = before == null ? 1 : before.count() + 1;
      Duration pause = PAUSES.get(Math.min(count, PAUSES.size()) - 1);
      Instant until = wall.instant().plus(pause).truncatedTo(ChronoUnit.MINUTES);
      String why =
          "%s To avoid a lock-out, this password is not tried again before %s."
              .formatted(refusal.getMessage(), until);
      byPassword.put(password, new Refusals(count, until, why));
      return new PowerReading.Unknown(why);
    }
  }
}
