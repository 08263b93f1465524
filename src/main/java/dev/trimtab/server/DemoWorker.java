package dev.trimtab.server;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.load.Gauge;
import dev.trimtab.connectors.load.HttpLoadLink;
import dev.trimtab.connectors.load.LoadLink;
import dev.trimtab.connectors.load.LoadMeter;
import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.engine.worker.Calibrating;
import dev.trimtab.delegates.engine.worker.Pace;
import dev.trimtab.delegates.engine.worker.Worker;
import dev.trimtab.delegates.engine.worker.embedded.EngineQueues;
import dev.trimtab.delegates.kinds.rightsizing.Workers;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A worker that really calibrates and really waits for room, but whose load is made up. */
final class DemoWorker implements AutoCloseable {
  private static final String NAME = "simulated";

  /** Two and a half minutes of the cluster's time. */
  private static final Duration PERIOD = Duration.ofMillis(250);

  private static final Duration PAST = Duration.ofDays(2);
  private static final Duration SAMPLE = Duration.ofMinutes(5);
  private static final Resources IDLE = new Resources(15, 120 * Resources.MIB);
  private static final Resources LIGHT = new Resources(200, 260 * Resources.MIB);
  private static final Resources HEAVY = new Resources(900, 1400 * Resources.MIB);
  private static final double NOISE = 0.05;

  private final Server server;
  private final Map<String, String> heavyKind;
  private final Random random = new Random(1);
  private final LoadMeter meter;
  private final Worker worker;

  DemoWorker(Server server, DemoUsers users, Map<String, String> heavyKind) {
    this.server = server;
    this.heavyKind = heavyKind;
    LoadLink link =
        new HttpLoadLink(server.address(), Role.WORKER.user(), users.password(Role.WORKER));
    meter = new LoadMeter(NAME, new NoGauge(), new MadeUp(link), PERIOD);
    CalibrationJob job =
        new CalibrationJob(server.bean(TrimtabSettings.class).observations().folders());
    worker =
        new Worker(NAME, new Calibrating(job, Optional.of(meter)), Pace.USUAL, (line, cause) -> {});
  }

  /** In every eight hours, two of light files and then one of heavy ones. */
  void inventPast(Map<String, String> lightKind) {
    Clusters clusters = server.bean(Clusters.class);
    Workers pool = clusters.workers().orElseThrow();
    Instant now = clusters.now(pool);
    for (Duration ago = PAST; !ago.isZero(); ago = ago.minus(SAMPLE)) {
      long hour = ago.toHours() % 8;
      List<Map<String, String>> kinds =
          hour >= 6 ? List.of(lightKind) : hour == 4 ? List.of(heavyKind) : List.of();
      pool.record(load(kinds), now.minus(ago), PAST);
    }
  }

  void start() {
    meter.start();
    worker.start(1, server.bean(EngineQueues.class));
  }

  @Override
  public void close() {
    worker.close();
    meter.close();
  }

  private LoadReport load(List<Map<String, String>> kinds) {
    Resources most = kinds.isEmpty() ? IDLE : kinds.contains(heavyKind) ? HEAVY : LIGHT;
    double share = 1 - NOISE * random.nextDouble();
    return new LoadReport(
        NAME, 1, share * most.cores(), (long) (share * (double) most.memoryBytes()), kinds);
  }

  /** Its own footprint would be the server's. */
  private static final class NoGauge implements Gauge {
    @Override
    public Used read() {
      return new Used(PERIOD, Duration.ZERO, 1);
    }

    @Override
    public void release() {}
  }

  private final class MadeUp implements LoadLink {
    private final LoadLink link;

    MadeUp(LoadLink link) {
      this.link = link;
    }

    @Override
    public void report(LoadReport report) throws IOException, InterruptedException {
      link.report(load(report.kinds()));
    }

    @Override
    public boolean hasRoomFor(Map<String, String> kind) throws IOException, InterruptedException {
      return link.hasRoomFor(kind);
    }
  }
}
