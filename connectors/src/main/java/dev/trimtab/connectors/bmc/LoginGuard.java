package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one reading at a time use an account, and keeps a wrong password from locking it. */
final class LoginGuard {
  private final InstantSource wall;
  private final Lock inUse = new ReentrantLock();
  private final Map<String, Refusals> byPassword = new HashMap<>();

  LoginGuard(InstantSource wall) {
    this.wall = wall;
  }

  /** As {@link HostReader#read}. A new password is tried at once. */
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
    Refusals before = byPassword.getOrDefault(password, Refusals.NONE);
    Optional<String> paused = before.whyNotAt(wall.instant());
    if (paused.isPresent()) {
      throw new BmcFailure(paused.get());
    }
    try {
      PowerReading reading = reader.read(password, deadline);
      byPassword.remove(password);
      return reading;
    } catch (BmcFailure.Refused refusal) {
      Refusals now = before.oneMore(wall.instant(), String.valueOf(refusal.getMessage()));
      byPassword.put(password, now);
      throw new BmcFailure.Refused(now.inWords());
    }
  }
}
