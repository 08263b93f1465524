package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A node as jobs come and go. Its profiles are drawn only when something is booked in them, and
 * last for one round.
 */
final class Bay {
  private record End(long time, Need need) {}

  private static final Comparator<End> SOONEST_FIRST = (a, b) -> Long.compare(a.time, b.time);

  private final Node node;
  private final List<Running> byLatestEnd = new ArrayList<>();
  private final Profile atWorst = new Profile();
  private final Profile expected = new Profile();
  private boolean atWorstIsDrawn;
  private boolean expectedIsDrawn;
  private int freeProcessors;
  private long freeMebibytes;
  private long now;

  Bay(Node node) {
    this.node = node;
    this.freeProcessors = node.freeProcessors();
    this.freeMebibytes = node.freeMebibytes();
  }

  String name() {
    return node.name();
  }

  void beginRound(long now) {
    this.now = now;
    atWorstIsDrawn = false;
    expectedIsDrawn = false;
  }

  /** The measured loads, and on top the share given to jobs since they were measured. */
  double load(Loads weights) {
    Loads loads = node.loads();
    double cpu = share(node.freeProcessors() - freeProcessors, node.processors());
    double memory = share(node.freeMebibytes() - freeMebibytes, node.mebibytes());
    return new Loads(loads.cpu() + cpu, loads.memory() + memory, loads.disk(), loads.network())
        .weighted(weights);
  }

  double freeShare() {
    return share(freeProcessors, node.processors());
  }

  boolean couldEverHold(Need need) {
    return need.fitsIn(node.processors(), node.mebibytes());
  }

  boolean hasRoom(Need need) {
    return need.fitsIn(freeProcessors, freeMebibytes);
  }

  /** Whether a job can start now and leave every booking its room. */
  boolean admits(Need need, long estimate, long atMost) {
    return hasRoom(need)
        && (!expectedIsDrawn || expected.fits(need, estimate))
        && (!atWorstIsDrawn || atWorst.fits(need, atMost));
  }

  /** For a job that the node's free room allows for already. */
  void list(Running running) {
    byLatestEnd.add(firstEndingAfter(running.latestEnd()), running);
  }

  void start(Running running) {
    list(running);
    freeProcessors -= running.need().processors();
    freeMebibytes -= running.need().mebibytes();
    if (atWorstIsDrawn) {
      atWorst.take(running.need(), now, running.limit());
    }
    if (expectedIsDrawn) {
      expected.take(running.need(), now, running.estimate());
    }
  }

  /** Frees the room of a job that started here. */
  @SuppressWarnings("ReferenceEquality") // two lines of a log may be equal
  Running end(Started started) {
    int index = firstEndingAfter(started.start() + Waiting.limitOf(started.job()) - 1);
    while (byLatestEnd.get(index).job() != started.job()) {
      index++;
    }
    Running running = byLatestEnd.remove(index);
    freeProcessors += running.need().processors();
    freeMebibytes += running.need().mebibytes();
    return running;
  }

  /** What is free if every job runs to its limit. */
  Profile atWorst() {
    if (!atWorstIsDrawn) {
      atWorstIsDrawn = true;
      atWorst.reset(now, freeProcessors, freeMebibytes);
      for (Running running : byLatestEnd) {
        atWorst.free(running.latestEnd(), running.need());
      }
    }
    return atWorst;
  }

  /** What is free if every job ends when it is expected to. */
  Profile expected() {
    if (!expectedIsDrawn) {
      expectedIsDrawn = true;
      List<End> ends = new ArrayList<>(byLatestEnd.size());
      for (Running job : byLatestEnd) {
        ends.add(new End(expectedEnd(job), job.need()));
      }
      ends.sort(SOONEST_FIRST);
      expected.reset(now, freeProcessors, freeMebibytes);
      for (End end : ends) {
        expected.free(end.time, end.need);
      }
    }
    return expected;
  }

  /** A job past its estimate gets half as long again as it has run, up to its limit. */
  private long expectedEnd(Running job) {
    long elapsed = now - job.start();
    long run =
        job.estimate() > elapsed ? job.estimate() : Math.min(job.limit(), elapsed + elapsed / 2);
    return Math.max(now + 1, job.start() + run);
  }

  private int firstEndingAfter(long time) {
    int low = 0;
    int high = byLatestEnd.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (byLatestEnd.get(middle).latestEnd() > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static double share(long part, long whole) {
    return whole > 0 ? (double) part / whole : 0;
  }
}
