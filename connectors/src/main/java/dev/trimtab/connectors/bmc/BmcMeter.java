package dev.trimtab.connectors.bmc;

import static java.util.concurrent.CompletableFuture.runAsync;

import dev.trimtab.connectors.bmc.SharedLogin.Answer;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.power.PowerReading;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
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
  private static final String INTERRUPTED = "The reading was interrupted.";

  private final Function<Bmc, HostReader> newReader;
  private final int atOnce;
  private final Duration round;
  private final InstantSource wall;
  private final Map<Bmc, HostReader> readers = new ConcurrentHashMap<>();
  private final Map<Bmc.Account, LoginGuard> guards = new ConcurrentHashMap<>();
  private final Map<List<String>, SharedLogin> logins = new ConcurrentHashMap<>();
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
    Round reading = new Round();
    List<List<Bmc>> accounts = longestWaitingFirst(bmcs);
    reading.tryLogins(accounts.stream().flatMap(List::stream).toList());
    Map<String, PowerReading> readings = reading.readTheRest(accounts);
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

  /** Empty if the password cannot be read, which the reading will say. */
  private Optional<SharedLogin> loginOf(Bmc bmc) {
    try {
      List<String> login = List.of(bmc.account().user(), bmc.password());
      return Optional.of(logins.computeIfAbsent(login, any -> new SharedLogin(wall)));
    } catch (BmcFailure unreadable) {
      return Optional.empty();
    }
  }

  /** One call of {@link #read}. */
  private final class Round {
    private final Deadline deadline = Deadline.in(round);
    private final Map<String, PowerReading> done = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Answer>> tried = new ConcurrentHashMap<>();

    /** Reads a few hosts of each login, and rules out the others unless one accepts it. */
    void tryLogins(List<Bmc> bmcs) {
      Deadline limit = deadline.within(round.dividedBy(3));
      Map<SharedLogin, List<Bmc>> byLogin = new HashMap<>();
      for (Bmc bmc : bmcs) {
        loginOf(bmc)
            .ifPresent(one -> byLogin.computeIfAbsent(one, any -> new ArrayList<>()).add(bmc));
      }
      byLogin.entrySet().stream()
          .map(
              one ->
                  runAsync(() -> tryLogin(one.getKey(), one.getValue(), limit), SideBySide.THREADS))
          .toList()
          .forEach(CompletableFuture::join);
    }

    Map<String, PowerReading> readTheRest(List<List<Bmc>> accounts) {
      Queue<List<Bmc>> waiting = new ConcurrentLinkedQueue<>(accounts);
      Runnable lane =
          () -> {
            for (List<Bmc> nodes = waiting.poll(); nodes != null; nodes = waiting.poll()) {
              nodes.stream().filter(this::isDue).forEach(this::readOne);
            }
          };
      Stream<CompletableFuture<Void>> lanes =
          Stream.generate(() -> runAsync(lane, SideBySide.THREADS))
              .limit(Math.min(atOnce, accounts.size()));
      CompletableFuture.allOf(
              Stream.concat(lanes, tried.values().stream()).toArray(CompletableFuture<?>[]::new))
          .completeOnTimeout(null, deadline.millisLeft(), TimeUnit.MILLISECONDS)
          .join();
      return new HashMap<>(done);
    }

    private void tryLogin(SharedLogin login, List<Bmc> bmcs, Deadline limit) {
      Set<Bmc.Account> accounts = new HashSet<>();
      Optional<String> whyNot;
      try {
        whyNot =
            login.whyNot(
                bmcs.stream().filter(bmc -> accounts.add(bmc.account())).toList(),
                this::tryOn,
                limit);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        whyNot = Optional.of(INTERRUPTED);
      }
      whyNot
          .map(PowerReading.Unknown::new)
          .ifPresent(
              unknown ->
                  bmcs.stream().filter(this::isDue).forEach(bmc -> done.put(bmc.host(), unknown)));
    }

    private CompletableFuture<Answer> tryOn(Bmc bmc) {
      return tried.computeIfAbsent(
          bmc.host(),
          host -> CompletableFuture.supplyAsync(() -> readOne(bmc), SideBySide.THREADS));
    }

    private boolean isDue(Bmc bmc) {
      return deadline.millisLeft() > 0
          && !done.containsKey(bmc.host())
          && !tried.containsKey(bmc.host());
    }

    private Answer readOne(Bmc bmc) {
      lastTurns.put(bmc.host(), turns.incrementAndGet());
      Answer answer = Answer.NONE;
      PowerReading reading;
      try {
        reading =
            guards
                .computeIfAbsent(bmc.account(), account -> new LoginGuard(wall))
                .read(
                    readers.computeIfAbsent(bmc, newReader),
                    bmc.password(),
                    deadline,
                    bmc.timeout());
        answer = Answer.ACCEPTED;
      } catch (BmcFailure e) {
        reading = new PowerReading.Unknown(String.valueOf(e.getMessage()));
        answer = e instanceof BmcFailure.Refused ? Answer.REFUSED : Answer.NONE;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        reading = new PowerReading.Unknown(INTERRUPTED);
      } catch (RuntimeException e) {
        // One odd BMC must stop nothing, and a library's message may quote the login.
        reading =
            new PowerReading.Unknown(
                "Reading the BMC failed with "
                    + e.getClass().getSimpleName()
                    + ". Check its address.");
      }
      done.put(bmc.host(), reading);
      Answer given = answer;
      loginOf(bmc).ifPresent(login -> login.note(bmc, given));
      return given;
    }
  }
}
