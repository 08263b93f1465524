import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Mode;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.RequestChange;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingReplay;
import dev.trimtab.algorithms.rightsizing.WorkQueue;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Calibrator;
import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.connectors.fits.Observation;
import dev.trimtab.connectors.load.LoadLink;
import dev.trimtab.connectors.load.LoadMeter;
import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.load.MeasuredLoad;
import dev.trimtab.connectors.load.MeasuredLoad.Sample;
import dev.trimtab.connectors.load.ProcessGauge;
import dev.trimtab.connectors.store.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/**
 * Records what calibration uses on a programme of observations for each seed among the arguments,
 * and replays it: follow mode against the VPA. Recordings are kept in target/worker-sizing, and one
 * that is there is not made again. docs/worker-sizing.md has the method.
 */
public final class WorkerSizing {
  private static final int SAMPLES = 4 * 288;
  private static final int UNSCORED = 2 * 288;
  private static final Resources FLOORS_OF_THE_VPA = new Resources(25, 250 * Resources.MIB);
  private static final long START = Instant.parse("2025-01-06T00:00:00Z").getEpochSecond();

  /** Five minutes are charged as this long, so each file stands for 300 in a row. */
  private static final double SECONDS_OF_A_SAMPLE = 1;

  /** Those that the launcher gives `trimtab worker`. */
  private static final List<String> WORKER_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-XX:FreqInlineSize=100",
          "-Xms16m",
          "-XX:-ShrinkHeapInSteps",
          "-XX:MinHeapFreeRatio=10",
          "-XX:MaxHeapFreeRatio=30");

  private static final Path RECORDINGS = Path.of("target", "worker-sizing");

  enum Session {
    IDLE(4, 0),
    LIGHT(3, 3),
    MEDIUM(2, 2),
    HEAVY(1, 1);

    final int inTen;
    final int mostFiles;

    Session(int inTen, int mostFiles) {
      this.inTen = inTen;
      this.mostFiles = mostFiles;
    }

    GeneratedObservation observation() {
      var file = new GeneratedObservation(ordinal()).bothPolarisations();
      return switch (this) {
        case IDLE, LIGHT -> file.channels(8192).integrations(6);
        case MEDIUM ->
            file.switching(GeneratedObservation.Switching.NOD).channels(32_768).integrations(6);
        case HEAVY -> file.channels(524_288).integrations(2);
      };
    }
  }

  /** Sessions of one to four hours, at no fixed time of day. Returns each sample's files. */
  static List<List<Session>> programme(long seed) {
    var random = new SplittableRandom(seed);
    List<Session> lots =
        Stream.of(Session.values()).flatMap(s -> Collections.nCopies(s.inTen, s).stream()).toList();
    List<List<Session>> samples = new ArrayList<>();
    while (samples.size() < SAMPLES) {
      Session session = lots.get(random.nextInt(lots.size()));
      for (int left = random.nextInt(12, 49); left > 0; left--) {
        int files = session == Session.IDLE ? 0 : 1 + random.nextInt(session.mostFiles);
        samples.add(Collections.nCopies(files, session));
      }
    }
    return samples.subList(0, SAMPLES);
  }

  public static void main(String[] seeds) throws Exception {
    List<String> all = seeds.length == 0 ? List.of("1", "2", "3", "4") : List.of(seeds);
    record(all.stream().filter(seed -> !Files.exists(recording(seed))).toList());
    System.out.println(
        "| Seed | Waiting headers | Less memory (at the VPA's floor) | Less CPU (at its floor)"
            + " | Unmet CPU (VPA) | Samples over memory (VPA) |");
    for (String seed : all) {
      List<String> lines = Files.readAllLines(recording(seed));
      var load =
          new MeasuredLoad(
              IntStream.range(0, lines.size())
                  .mapToObj(
                      i ->
                          new Sample(
                              START + i * Sample.SECONDS, Json.read(lines.get(i), LoadReport.class)))
                  .toList());
      // A plan sees the headers of the files that are taken up after it, and none of their load.
      replay(seed, load, Optional.of(new WorkQueue(load.running(), load.running())));
      replay(seed, load, Optional.empty());
    }
  }

  private static void replay(String seed, MeasuredLoad load, Optional<WorkQueue> queue) {
    var workers =
        new Workload(
            "workers",
            load.usage(),
            1,
            Optional.empty(),
            Optional.of(Model.GROUPED_EMD_LSTM),
            Map.of(),
            queue);
    List<RequestChange> follow = changes(SizingPolicy.DEFAULT.withMode(Mode.FOLLOW), workers);
    List<RequestChange> vpa = changes(SizingPolicy.DEFAULT.withMethod(Method.VPA), workers);
    Score base = Score.of(load, vpa, Resources.NONE);
    Score own = Score.of(load, follow, Resources.NONE);
    Score floored = Score.of(load, follow, FLOORS_OF_THE_VPA);
    System.out.printf(
        "| %s | %s | %.1f%% (%.1f%%) | %.1f%% (%.1f%%) | %.2f%% (%.2f%%) | %d (%d) |%n",
        seed,
        queue.isPresent() ? "yes" : "no",
        100 * (1 - own.bytes() / base.bytes()),
        100 * (1 - floored.bytes() / base.bytes()),
        100 * (1 - own.cores() / base.cores()),
        100 * (1 - floored.cores() / base.cores()),
        100 * own.unmetCpu(),
        100 * base.unmetCpu(),
        own.overruns(),
        base.overruns());
  }

  private static List<RequestChange> changes(SizingPolicy policy, Workload workers) {
    return new SizingReplay(policy, LimitPolicy.DEFAULT, Prices.NONE)
        .run(List.of(workers), Budget.DEFAULT, done -> {})
        .changes();
  }

  /** Sums from the third day on. A replay's own figures always count the VPA's floors. */
  record Score(double cores, double bytes, double unmetCpu, int overruns) {
    static Score of(MeasuredLoad load, List<RequestChange> changes, Resources floors) {
      var requests = new TreeMap<Long, Resources>();
      changes.forEach(change -> requests.put(change.time().getEpochSecond(), change.requests()));
      double cores = 0;
      double bytes = 0;
      double used = 0;
      double unmet = 0;
      int overruns = 0;
      for (Sample sample : load.samples().subList(UNSCORED, SAMPLES)) {
        Resources inForce = requests.floorEntry(sample.time()).getValue();
        cores += Math.max(inForce.cores(), floors.cores());
        bytes += Math.max(inForce.memoryBytes(), floors.memoryBytes());
        used += sample.report().cores();
        unmet += Math.max(0, sample.report().cores() - inForce.cores());
        overruns += sample.report().peakBytes() > inForce.memoryBytes() ? 1 : 0;
      }
      return new Score(cores, bytes, unmet / used, overruns);
    }
  }

  private static Path recording(String seed) {
    return RECORDINGS.resolve("seed-" + seed + ".jsonl");
  }

  /** Each in a JVM of its own, which holds neither the compiler nor the generator. */
  private static void record(List<String> seeds) throws Exception {
    if (seeds.isEmpty()) {
      return;
    }
    Files.createDirectories(RECORDINGS);
    Path folder = Files.createTempDirectory("trimtab");
    try {
      String classes = System.getProperty("java.class.path");
      ToolProvider.getSystemJavaCompiler()
          .run(null, null, null, "-proc:none", "-cp", classes, "-d", folder.toString(), "benchmarks/WorkerSizing.java");
      for (Session session : List.of(Session.LIGHT, Session.MEDIUM, Session.HEAVY)) {
        session.observation().write(folder.resolve(session + ".fits"));
      }
      seeds.parallelStream().forEach(seed -> record(seed, folder, classes));
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void record(String seed, Path folder, String classes) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(WORKER_OPTIONS);
    command.addAll(
        List.of("-cp", folder + File.pathSeparator + classes, Recorder.class.getName(), seed, folder.toString()));
    try {
      if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
        throw new IllegalStateException("The recording of seed " + seed + " failed");
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calibrates a programme under a worker's own meter, with one report for each sample. */
  public static final class Recorder implements LoadLink {
    private final List<String> lines = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
      String seed = arguments[0];
      Path folder = Path.of(arguments[1]);
      Path out = folder.resolve("calibrated-" + seed + ".fits");
      var calibrator = new Calibrator(new Telescopes(Map.of()), QualityPolicy.DEFAULT);
      var options = CalibrationOptions.defaults();
      var recorder = new Recorder();
      Map<Session, Map<String, String>> tags = new TreeMap<>();
      try (var meter = new LoadMeter("worker", new ProcessGauge(), recorder, Duration.ZERO)) {
        for (List<Session> files : programme(Long.parseLong(seed))) {
          for (Session kind : files) {
            List<Path> input = List.of(folder.resolve(kind + ".fits"));
            tags.computeIfAbsent(
                kind, k -> Observation.inspect(input, calibrator.telescopes(), options).tags());
            try (var file = meter.takeUp(tags.get(kind))) {
              Json.write(calibrator.calibrate(input, options, out));
            }
            Files.delete(out);
          }
          meter.report();
        }
      }
      Files.write(recording(seed), recorder.lines);
    }

    @Override
    public void report(LoadReport report) {
      lines.add(
          Json.write(
              new LoadReport(
                  report.worker(),
                  SECONDS_OF_A_SAMPLE,
                  report.cpuSeconds(),
                  report.peakBytes(),
                  report.kinds())));
    }

    @Override
    public boolean hasRoomFor(Map<String, String> kind) {
      return true;
    }
  }
}
