package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.planning.StaleFeeds;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.tables.FeedFile.Recording;
import dev.trimtab.connectors.tables.FeedFormat;
import dev.trimtab.connectors.tables.FeedKind;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The feeds that a site file names. */
final class SiteFeeds implements EnergyFeed {
  private static final Duration REFRESH = Duration.ofMinutes(15);

  private final Map<FeedKind, KeptFeed> feeds = new EnumMap<>(FeedKind.class);

  SiteFeeds(Section top, String currency, Map<String, String> environment) {
    for (FeedKind kind : FeedKind.values()) {
      top.section(kind.toString())
          .map(own -> source(own, format(own.allowing(keys(kind)), kind, currency), environment))
          .ifPresent(source -> feeds.put(kind, new KeptFeed(source)));
    }
  }

  static double peakKw(Section solar) {
    return solar
        .number("peak-kw", 0, SiteFile.MOST_KW)
        .orElseThrow(() -> solar.missing("peak-kw", "what the site's panels give at most"));
  }

  @Override
  public Supply read(Instant now) {
    List<FeedKind> kinds = List.copyOf(feeds.keySet());
    List<KeptFeed.Copy> copies = SideBySide.map(feeds.values(), feed -> feed.at(now));
    Map<FeedKind, Recording> recordings = new EnumMap<>(FeedKind.class);
    for (int i = 0; i < kinds.size(); i++) {
      FeedKind kind = kinds.get(i);
      copies.get(i).recording().ifPresent(recording -> recordings.put(kind, recording));
    }
    Feeds all = new RecordedFeeds(recordings).feeds();
    Feeds past = all.knownAt(now.getEpochSecond());
    return new Supply(
        new Feeds(past.solar(), all.price(), past.carbon()),
        copies.stream().flatMap(copy -> copy.problem().stream()).toList());
  }

  List<Path> files() {
    return feeds.values().stream()
        .map(KeptFeed::source)
        .filter(FileSource.class::isInstance)
        .map(source -> ((FileSource) source).file())
        .toList();
  }

  RecordedFeeds recorded(Instant from, Instant to) {
    Map<FeedKind, Recording> recordings = new EnumMap<>(FeedKind.class);
    feeds.forEach((kind, feed) -> recordings.put(kind, feed.source().load(from, to)));
    return new RecordedFeeds(recordings);
  }

  List<Probe> probes(String cluster, InstantSource clock, Duration slot) {
    return feeds.entrySet().stream()
        .map(
            feed ->
                new Probe(
                    Optional.of(cluster),
                    feed.getKey() + " feed",
                    () ->
                        look(
                            feed.getKey(),
                            feed.getValue().at(clock.instant()),
                            clock.instant(),
                            slot)))
        .toList();
  }

  private static Reading look(FeedKind kind, KeptFeed.Copy copy, Instant now, Duration slot) {
    if (copy.problem().isPresent()) {
      return Reading.down(copy.problem().get());
    }
    Recording recording = copy.recording().orElseThrow();
    Series series = recording.series();
    String detail =
        "%d values until %s, from %s."
            .formatted(series.size(), Instant.ofEpochSecond(series.lastTime()), recording.how());
    Series past = series.before(now.getEpochSecond() + 1);
    Reading reading =
        StaleFeeds.fault(kind.toString(), series, now.getEpochSecond(), slot)
            .map(fault -> Reading.down(fault + ". Update it: jobs that depend on it run at once."))
            .orElse(Reading.up(detail));
    return past.isEmpty() ? reading : reading.withData(Instant.ofEpochSecond(past.lastTime()), now);
  }

  private static List<String> keys(FeedKind kind) {
    List<String> keys =
        new ArrayList<>(List.of("file", "column", "time-column", "unit", "zone", "where"));
    keys.addAll(
        switch (kind) {
          case SOLAR -> List.of("peak-kw", "installed-kw");
          case PRICE -> List.of("fee");
          case CARBON -> List.<String>of();
        });
    keys.addAll(Endpoint.KEYS);
    keys.add("refresh");
    return keys;
  }

  private static FeedSource source(
      Section own, FeedFormat format, Map<String, String> environment) {
    Optional<Path> file = own.path("file");
    Optional<Endpoint> url = Endpoint.in(own, "The " + format.kind() + " feed", environment);
    if (file.isPresent() && url.isPresent()) {
      throw own.problem("url", "cannot stand beside file. Keep one.");
    }
    return url.isPresent()
        ? new UrlSource(url.get(), own.span("refresh", 1).orElse(REFRESH), format)
        : new FileSource(file.orElseThrow(() -> own.missing("file", "a file or a url")), format);
  }

  private static FeedFormat format(Section own, FeedKind kind, String currency) {
    Map<String, String> where = new LinkedHashMap<>();
    own.section("where")
        .ifPresent(rows -> rows.keys().forEach(key -> where.put(key, rows.text(key).orElse(""))));
    // With no panels, any output is no share of them.
    double ownKw = kind == FeedKind.SOLAR && peakKw(own) > 0 ? peakKw(own) : SiteFile.MOST_KW;
    return new FeedFormat(
        kind,
        own.text("column"),
        own.text("time-column"),
        own.parsed("unit", kind::measureIn, "Write " + kind.units() + "."),
        own.parsed("zone", SiteFeeds::zone, "Write it like UTC, Europe/Berlin or +01:00."),
        where,
        currency,
        own.number("installed-kw", 0.001, SiteFile.MOST_KW).orElse(ownKw),
        own.number("fee", -1e6, 1e6).orElse(0.0));
  }

  private static Optional<ZoneId> zone(String name) {
    try {
      return Optional.of(ZoneId.of(name));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
