package dev.trimtab.delegates.loop.notices;

import dev.trimtab.connectors.store.Notice;
import dev.trimtab.connectors.store.Outbox;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Empties one channel's outbox. No transaction is open while it sends.
 *
 * @param wording gives nothing for a notice that is no longer true
 */
public record Courier(
    Loop loop, String name, Channel channel, Function<Notice, Optional<Message>> wording) {

  /** Far above any time-out, so that only a dead node loses its hold. */
  private static final Duration HOLD = Duration.ofMinutes(5);

  /** Slack takes one message a second. */
  private static final Duration PACE = Duration.ofSeconds(1);

  private static final Duration FIRST_WAIT = Duration.ofSeconds(10);
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  /** Sends at most one message, unless another node is at it. */
  public void deliver() {
    if (next().isEmpty() || !hold()) {
      return;
    }
    Duration rest = PACE;
    try {
      for (Optional<Notice> due = next(); due.isPresent(); due = next()) {
        Optional<Duration> asked = attempt(due.get());
        if (asked.isPresent()) {
          rest = Collections.max(List.of(PACE, asked.get()));
          break;
        }
      }
    } finally {
      Instant from = loop.now().plus(rest);
      loop.store().run(() -> outbox().release(name, from));
    }
  }

  private Optional<Notice> next() {
    return outbox().next(name, loop.now());
  }

  private boolean hold() {
    Store store = loop.store();
    if (outbox().channel(name).isEmpty()) {
      store.run(
          () -> {
            store.take(Store.Turn.SWEEP);
            outbox().addChannel(name);
          });
    }
    return outbox().hold(name, loop.now(), loop.now().plus(HOLD));
  }

  /** The rest that the receiver asked for, if it was called. */
  private Optional<Duration> attempt(Notice notice) {
    try {
      List<Message> ready = prepare(notice);
      return ready.isEmpty() ? Optional.empty() : Optional.of(send(ready));
    } catch (RuntimeException fault) {
      // It counts as a try, or this notice would stand before all others for good.
      fail(List.of(notice), Undelivered.forNow("Trimtab itself failed. Its log says why."));
      throw fault;
    }
  }

  /** The notice and its like, newest first, without the stale. Nothing if they have to wait. */
  private List<Message> prepare(Notice notice) {
    Optional<Instant> quietUntil =
        notice
            .topic()
            .flatMap(topic -> outbox().lastSent(name, topic))
            .map(sent -> sent.plus(loop.notices().quiet()))
            .filter(loop.now()::isBefore);
    if (quietUntil.isPresent()) {
      outbox().postpone(notice, notice.attempts(), quietUntil.get());
      return List.of();
    }
    return notice.topic().map(t -> outbox().pendingOn(name, t)).orElse(List.of(notice)).stream()
        .flatMap(like -> wordOrDrop(like).stream())
        .toList();
  }

  private Optional<Message> wordOrDrop(Notice notice) {
    Optional<Message> message = wording.apply(notice);
    if (message.isEmpty()) {
      outbox().end(notice, Notice.End.DROPPED, loop.now());
    }
    return message;
  }

  /** Sends the first in the name of all, and returns the rest that the receiver asked for. */
  private Duration send(List<Message> alike) {
    try {
      channel.send(alike.get(0).standingFor(alike.size() - 1));
      loop.store()
          .run(
              () -> {
                alike.forEach(sent -> outbox().end(sent.notice(), Notice.End.SENT, loop.now()));
                outbox().tried(name, loop.now(), Optional.empty());
              });
      return Duration.ZERO;
    } catch (Undelivered failure) {
      fail(alike.stream().map(Message::notice).toList(), failure);
      return failure.rest();
    }
  }

  private void fail(List<Notice> unsent, Undelivered failure) {
    loop.store()
        .run(
            () -> {
              unsent.forEach(notice -> retryOrGiveUp(notice, failure));
              outbox().tried(name, loop.now(), Optional.of(failure.problem()));
            });
  }

  private void retryOrGiveUp(Notice notice, Undelivered failure) {
    int attempts = notice.attempts() + 1;
    if (!failure.isLasting() && attempts < loop.notices().attempts()) {
      Duration doubled = FIRST_WAIT.multipliedBy(1L << Math.min(notice.attempts(), 20));
      Duration wait = Collections.min(List.of(doubled, LONGEST_WAIT));
      outbox().postpone(notice, attempts, loop.now().plus(wait));
      return;
    }
    outbox().end(notice, Notice.End.GIVEN_UP, loop.now());
    loop.recorder()
        .event(
            Recorder.TRIMTAB,
            "notice-failed",
            notice.cluster(),
            "Gave up telling %s of %s (%s) at attempt %d. %s"
                .formatted(name, notice.event(), notice.subject(), attempts, failure.problem()));
  }

  private Outbox outbox() {
    return loop.store().outbox();
  }
}
