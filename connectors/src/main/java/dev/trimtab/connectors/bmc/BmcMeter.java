package dev.trimtab.connectors.bmc;

import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads many BMCs side by side. Threads may share it. */
public final class BmcMeter {
  private final Function<Bmc, HostReader> newReader;
  private final int atOnce;
  private final Duration round;
  private final InstantSource wall;
  private final Map<Bmc, HostReader> readers = new ConcurrentHashMap<>();
  private final Map<Bmc.Account, LoginGuard> guards = new ConcurrentHashMap<>();
  private final Map<String, Long> lastTurns = new ConcurrentHashMap<>();
  private final AtomicLong turns = new AtomicLong();

  /**
   * @param ipmitool the program's name or path
   * @param round the deadline for one call of {@link #read}
   */
  public BmcMeter(String ipmitool, int atOnce, Duration round) {
    this(
        bmc ->
            switch (bmc.account().protocol()) {
              case IPMI -> new IpmiReader(bmc, new Ipmitool(ipmitool, bmc));
              case REDFISH -> new RedfishReader(bmc, new RedfishClient(bmc)::loggedIn);
            },
        atOnce,
        round,
        InstantSource.system());
  }

  BmcMeter(Function<Bmc, HostReader> newReader, int atOnce, Duration round, InstantSource wall) {
    this.newReader = newReader;
    this.atOnce = atOnce;
    this.round = round;
    this.wall = wall;
  }

  /** An answer for each one's host, by the round's deadline. */
  public Map<String, PowerReading> read(Collection<Bmc> bmcs) {
    Deadline deadline = Deadline.in(round);
    Queue<List<Bmc>> waiting = new ConcurrentLinkedQueue<>(longestWaitingFirst(bmcs));
    Map<String, PowerReading> done = new ConcurrentHashMap<>();
    Runnable lane =
        () -> {
          for (List<Bmc> nodes = waiting.poll(); nodes != null; nodes = waiting.poll()) {
            for (Bmc node : nodes) {
              if (deadline.millisLeft() > 0) {
                done.put(node.host(), readOne(node, deadline));
              }
            }
          }
        };
    CompletableFuture.allOf(
            Stream.generate(() -> CompletableFuture.runAsync(lane, SideBySide.THREADS))
                .limit(Math.min(atOnce, waiting.size()))
                .toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, deadline.millisLeft(), TimeUnit.MILLISECONDS)
        .join();
    Map<String, PowerReading> readings = new HashMap<>(done);
    PowerReading late =
        new PowerReading.Unknown(
            "The round of %d s ended before the BMC was read. Raise at-once, or lower bmc.timeout."
                .formatted(round.toSeconds()));
    bmcs.forEach(bmc -> readings.putIfAbsent(bmc.host(), late));
    return readings;
  }

  /** By account. If rounds run out of time, it is not always the same hosts that are left. */
  private List<List<Bmc>> longestWaitingFirst(Collection<Bmc> bmcs) {
    Map<String, Long> before = Map.copyOf(lastTurns);
    Comparator<Bmc> order =
        Comparator.comparing((Bmc bmc) -> before.getOrDefault(bmc.host(), 0L))
            .thenComparing(Bmc::host);
    return bmcs.stream()
        .sorted(order)
        .collect(Collectors.groupingBy(Bmc::account))
        .values()
        .stream()
        .sorted(Comparator.comparing(nodes -> nodes.get(0), order))
        .toList();
  }

  private PowerReading readOne(Bmc bmc, Deadline deadline) {
    lastTurns.put(bmc.host(), turns.incrementAndGet());
    try {
      return guards
          .computeIfAbsent(bmc.account(), account -> new LoginGuard(wall))
          .read(readers.computeIfAbsent(bmc, newReader), bmc.password(), deadline, bmc.timeout());
    } catch (BmcFailure e) {
      return new PowerReading.Unknown(String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new PowerReading.Unknown("The reading was interrupted.");
    } catch (RuntimeException e) {
      // One odd BMC must stop nothing, and a library's message may quote the login.
      return new PowerReading.Unknown(
          "Reading the BMC failed with " + e.getClass().getSimpleName() + ". Check its address.");
    }
  }
}
