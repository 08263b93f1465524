package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.probes.Probe;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The file that describes a site, for the command line and the server alike. Reading it reads no
 * feed and calls nothing, and each of its faults is a {@code BadInputException}.
 */
public final class SiteFile {
  private static final List<String> KEYS =
      List.of(
          "servers",
          "processors-per-server",
          "busy-watts",
          "idle-watts",
          "sleep-watts",
          "wake-time",
          "always-on",
          "data-nodes",
          "slot",
          "epoch",
          "start-within",
          "currency",
          "solar",
          "price",
          "carbon",
          "battery",
          "scaling");
  private static final List<String> BATTERY_KEYS =
      Stream.concat(Stream.of("capacity-kwh", "max-kw", "efficiency"), Endpoint.KEYS.stream())
          .toList();
  private static final int MOST_PROCESSORS = 100_000_000;
  private static final int MOST_SLOTS = 3000;
  private static final double MOST_WATTS = 1e7;
  static final double MOST_KW = 1e10;

  private final GreenSite green;
  private final SiteFeeds feeds;
  private final Optional<HttpBattery> battery;
  private final List<ScalingRule> scaling;

  private SiteFile(Section top, Map<String, String> environment) {
    String currency =
        top.parsed(
                "currency",
                text -> Optional.of(text).filter(code -> code.matches("[A-Z]{3}")),
                "Write its code, like EUR or GBP.")
            .orElse("EUR");
    List<String> dataNodes = top.texts("data-nodes");
    Optional<Section> store = top.section("battery").map(own -> own.allowing(BATTERY_KEYS));
    feeds = new SiteFeeds(top, currency, environment);
    Site site =
        site(top, servers(top, dataNodes), store.map(SiteFile::battery).orElse(Battery.NONE));
    battery =
        store
            .flatMap(own -> Endpoint.in(own, "The battery", environment))
            .map(endpoint -> new HttpBattery(endpoint, site.battery()));
    scaling = top.sections("scaling").stream().map(ScalingRule::in).toList();
    green =
        new GreenSite(
            site,
            feeds,
            battery.map(BatteryControl.class::cast),
            new DataNodes(dataNodes),
            currency);
  }

  public static GreenSite open(Path file) {
    return read(file).green();
  }

  public static SiteFile read(Path file) {
    return read(file, System.getenv());
  }

  static SiteFile read(Path file, Map<String, String> environment) {
    return new SiteFile(Section.of(file).allowing(KEYS), environment);
  }

  public GreenSite green() {
    return green;
  }

  /** Those that its feeds are read from. */
  public List<Path> files() {
    return feeds.files();
  }

  /**
   * All that the feeds hold, the future too. A feed that cannot be read is an error here.
   *
   * @param from with {@code to}, the time to ask a URL for
   */
  public RecordedFeeds recorded(Instant from, Instant to) {
    return feeds.recorded(from, to);
  }

  /** A job of a log, with leave to scale if a rule gives it. The first rule that fits counts. */
  public Job scaled(Job job) {
    int processors = green.site().servers().processors();
    return scaling.stream()
        .filter(rule -> rule.covers(job))
        .findFirst()
        .map(rule -> rule.applyTo(job, processors))
        .orElse(job);
  }

  /** One for each feed, and one for the battery. The clock is the cluster's. */
  public List<Probe> probes(String cluster, InstantSource clock) {
    List<Probe> probes = new ArrayList<>(feeds.probes(cluster, clock, green.site().slot()));
    battery.ifPresent(one -> probes.add(new Probe(Optional.of(cluster), "battery", one::probe)));
    return probes;
  }

  private static Site site(Section top, Servers servers, Battery battery) {
    Duration slot = top.span("slot", 1).orElse(Duration.ofHours(1));
    Duration epoch = top.span("epoch", 1).orElse(Duration.ofDays(1));
    Duration startWithin = top.span("start-within", 0).orElse(Duration.ofDays(1));
    if (epoch.toSeconds() % slot.toSeconds() != 0) {
      throw top.problem(
          top.has("epoch") ? "epoch" : "slot",
          "leaves part of a slot over. Make the epoch, by default 24h, a whole number of slots.");
    }
    if (epoch.plus(startWithin).dividedBy(slot) > MOST_SLOTS) {
      throw top.problem(
          "slot",
          "is too short: epoch and start-within may add up to %d slots. Lengthen it, or shorten them."
              .formatted(MOST_SLOTS));
    }
    double peakKw = top.section("solar").map(SiteFeeds::peakKw).orElse(0.0);
    return new Site(servers, slot, epoch, startWithin, peakKw, battery);
  }

  private static Servers servers(Section top, List<String> dataNodes) {
    int count =
        top.count("servers", 1, MOST_PROCESSORS)
            .orElseThrow(() -> top.missing("servers", "their number"));
    double busy =
        top.number("busy-watts", 1, MOST_WATTS)
            .orElseThrow(() -> top.missing("busy-watts", "what one server draws at full load"));
    double asleep =
        top.number("sleep-watts", 0, busy)
            .orElseThrow(() -> top.missing("sleep-watts", "what one server draws asleep"));
    long named = dataNodes.stream().filter(name -> !name.matches(".*[*?].*")).distinct().count();
    if (dataNodes.stream().anyMatch(name -> name.matches(".*[\\[\\],\\s].*"))) {
      throw top.problem(
          "data-nodes", "takes names, and patterns with * or ?. List them like [n1, n2, \"db*\"].");
    }
    return new Servers(
        count,
        top.count("processors-per-server", 1, MOST_PROCESSORS / count).orElse(1),
        busy,
        top.number("idle-watts", asleep, busy).orElse(asleep),
        asleep,
        top.count("always-on", 0, count).orElse((int) Math.min(count, named)),
        top.span("wake-time", 0).orElse(Duration.ZERO).toSeconds());
  }

  private static Battery battery(Section own) {
    double capacityKwh =
        own.number("capacity-kwh", 0, MOST_KW)
            .orElseThrow(() -> own.missing("capacity-kwh", "the energy that it can give"));
    return new Battery(
        capacityKwh,
        own.number("max-kw", capacityKwh > 0 ? 0.001 : 0, MOST_KW)
            .orElseThrow(() -> own.missing("max-kw", "the most that flows in or out")),
        own.number("efficiency", 0.1, 1).orElse(0.85));
  }
}
