package dev.trimtab.delegates.loop;

import java.time.Duration;

/** The pace and caution of applying. application.yml explains each setting. */
public record ApplyPolicy(
    int firstWave,
    int waveSize,
    int inPlacePerMinute,
    int disruptivePerMinute,
    Duration poll,
    Duration actionTimeout,
    Duration watch,
    Duration aftercare,
    Duration undoneFor,
    Duration growthHeldFor,
    Duration missedFor,
    int pauseAfterFailures) {
  public ApplyPolicy {
    Bounds.positive("first-wave", firstWave);
    Bounds.positive("wave-size", waveSize);
    Bounds.positive("in-place-per-minute", inPlacePerMinute);
    Bounds.positive("disruptive-per-minute", disruptivePerMinute);
    Bounds.positive("poll", poll);
    Bounds.positive("action-timeout", actionTimeout);
    Bounds.positive("watch", watch);
    Bounds.positive("aftercare", aftercare);
    Bounds.positive("undone-for", undoneFor);
    Bounds.positive("growth-held-for", growthHeldFor);
    Bounds.positive("missed-for", missedFor);
    Bounds.positive("pause-after-failures", pauseAfterFailures);
  }

  /** For what only watches: once a minute by default. */
  public Duration slowPoll() {
    return poll.multipliedBy(6);
  }
}
