package dev.trimtab.connectors.bmc;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * One user and password on many BMCs. It may be a directory's, which adds up the failures of all.
 * So each round tries it on one BMC after another, and on the rest only when one has accepted it.
 */
final class SharedLogin {
  /** One BMC may have a password of its own, and must not keep the others from being read. */
  private static final int MOST_REFUSALS = 2;

  /** A BMC that has not answered by then is most likely dead, so the next is tried beside it. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** What a BMC made of the login. The likeliest to accept it next time comes first. */
  enum Answer {
    ACCEPTED,
    NONE,
    REFUSED
  }

  private final InstantSource wall;
  private final Map<Bmc.Account, Answer> lastAnswers = new ConcurrentHashMap<>();
  private volatile Refusals refusals = Refusals.NONE;

  SharedLogin(InstantSource wall) {
    this.wall = wall;
  }

  void note(Bmc bmc, Answer answer) {
    lastAnswers.merge(
        bmc.account(),
        answer,
        (old, now) -> now == Answer.NONE && old == Answer.REFUSED ? old : now);
  }

  /**
   * Why those of these BMCs that it did not try must be left alone.
   *
   * @param bmcs one for each account
   */
  Optional<String> whyNot(
      List<Bmc> bmcs, Function<Bmc, CompletableFuture<Answer>> tryOn, Deadline deadline)
      throws InterruptedException {
    if (bmcs.size() <= MOST_REFUSALS) {
      return refusals.whyNotAt(wall.instant());
    }
    synchronized (this) {
      Optional<String> paused = refusals.whyNotAt(wall.instant());
      return paused.isPresent() ? paused : tryInTurn(likeliestFirst(bmcs), tryOn, deadline);
    }
  }

  private Optional<String> tryInTurn(
      Queue<Bmc> untried, Function<Bmc, CompletableFuture<Answer>> tryOn, Deadline deadline)
      throws InterruptedException {
    BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
    int unanswered = untried.size();
    int refused = 0;
    while (unanswered > 0 && deadline.millisLeft() > 0) {
      if (!untried.isEmpty() && answers.isEmpty()) {
        var unused = tryOn.apply(untried.remove()).thenAccept(answers::add);
      }
      Answer answer = answers.poll(deadline.within(PATIENCE).millisLeft(), TimeUnit.MILLISECONDS);
      unanswered -= answer == null ? 0 : 1;
      if (answer == Answer.ACCEPTED) {
        refusals = Refusals.NONE;
        return Optional.empty();
      } else if (answer == Answer.REFUSED && ++refused == MOST_REFUSALS) {
        refusals =
            refusals.oneMore(
                wall.instant(),
                "Other BMCs refused the login that this one shares. Check bmc.user, its password"
                    + " and its rights.");
        return Optional.of(refusals.inWords());
      }
    }
    return Optional.of(
        "It was not tried, because no BMC with the same login answered. Check their network.");
  }

  /** Equals are scattered, since neighbours tend to be dead together. */
  private Queue<Bmc> likeliestFirst(List<Bmc> bmcs) {
    List<Bmc> order = new ArrayList<>(bmcs);
    Collections.shuffle(order);
    Map<Bmc.Account, Answer> last = Map.copyOf(lastAnswers);
    order.sort(Comparator.comparing(bmc -> last.getOrDefault(bmc.account(), Answer.NONE)));
    return new ArrayDeque<>(order);
  }
}
