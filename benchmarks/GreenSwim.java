import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.EnergySplit;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.green.replay.GreenReplay;
import dev.trimtab.algorithms.green.replay.Replayed;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.energy.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * Replays a SWIM day, repeated for some days, on the cluster of the CGDP paper. docs/cgdp.md gives
 * the grounds for each number here.
 *
 * <p>Arguments: the SWIM file, a CSV of solar output as a share of peak, the first day, how many,
 * and then one {@code METHOD,PANELS_KW,BATTERY_KWH} for each replay. With {@code ,rigid} no job can
 * scale.
 */
public final class GreenSwim {
  private static final long DAY = 86_400;
  private static final Servers SERVERS = new Servers(10, 8, 280, 150, 10, 1, 120);
  private static final int WORKER_SLOTS = 72;
  private static final double BLOCK_BYTES = 128e6;
  private static final double SLOT_BYTES_A_SECOND = 16e6;
  private static final double START_UP_SECONDS = 20;
  private static final double SERIAL_SHARE = 0.002;

  public static void main(String[] args) throws IOException {
    List<String> swim = Files.readAllLines(Path.of(args[0]));
    long from = LocalDate.parse(args[2]).toEpochDay() * DAY;
    int days = Integer.parseInt(args[3]);
    // The last day's jobs may end a day later.
    Series solar = solar(Path.of(args[1])).before(from + (days + 1) * DAY);
    Feeds feeds = new Feeds(solar, Feeds.MISSING, Feeds.MISSING);
    System.out.println("| Replay | Used | Grid | Solar | Battery | Wasted | Late |");
    for (String run : List.of(args).subList(4, args.length)) {
      String[] parts = run.split(",");
      GreenMethod method = GreenMethod.valueOf(parts[0].toUpperCase(Locale.ROOT).replace('-', '_'));
      Site site = site(Double.parseDouble(parts[1]), Double.parseDouble(parts[2]));
      List<Finished> jobs = repeated(swim, from, days, run.endsWith(",rigid"));
      print(run, new GreenReplay(site, feeds, Goal.GRID, method).run(jobs, from, done -> {}));
    }
  }

  private static void print(String run, Replayed replayed) {
    EnergySplit split = replayed.balance().split();
    System.out.printf(
        "| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %d |%n",
        run,
        split.usedKwh(),
        split.gridKwh(),
        split.solarKwh(),
        split.batteryKwh(),
        split.wastedKwh(),
        replayed.late().size());
  }

  private static Site site(double panelsKw, double batteryKwh) {
    Duration day = Duration.ofSeconds(DAY);
    Battery battery = new Battery(batteryKwh, batteryKwh / 2, 0.85);
    return new Site(SERVERS, Duration.ofHours(1), day, day, panelsKw, battery);
  }

  private static List<Finished> repeated(List<String> swim, long from, int days, boolean rigid) {
    return LongStream.range(0, days)
        .boxed()
        .flatMap(day -> swim.stream().map(row -> costed(row.split("\t"), from + day * DAY, rigid)))
        .sorted(Comparator.comparingLong(one -> one.job().submit()))
        .toList();
  }

  /** The fields are a name, the submit time, a gap, and the bytes read, shuffled and written. */
  private static Finished costed(String[] fields, long midnight, boolean rigid) {
    double bytes = Arrays.stream(fields, 3, 6).mapToDouble(Double::parseDouble).sum();
    int slots = (int) Math.max(1, Math.min(WORKER_SLOTS, Math.ceil(bytes / BLOCK_BYTES)));
    double work = bytes / SLOT_BYTES_A_SECOND;
    double alone = START_UP_SECONDS + work;
    Scaling scaling = new Scaling(1, slots, (START_UP_SECONDS + SERIAL_SHARE * work) / alone);
    long seconds = Math.round(alone * scaling.stretch(1, slots));
    long submit = midnight + Long.parseLong(fields[1]);
    // A user's first job is taken to run for half its limit, so every planner knows each run time.
    String id = fields[0] + "/" + midnight;
    Job job =
        new Job(
            id,
            submit,
            slots,
            2 * seconds,
            id,
            "",
            1,
            0,
            OptionalLong.of(submit + DAY),
            rigid ? Optional.empty() : Optional.of(scaling));
    return new Finished(job, seconds);
  }

  private static Series solar(Path csv) throws IOException {
    Path site = Files.createTempFile("site", ".yml");
    try {
      Files.writeString(
          site,
          "servers: 1\nbusy-watts: 1\nsleep-watts: 0\nsolar: {peak-kw: 1, file: '%s'}\n"
              .formatted(csv.toAbsolutePath()));
      return SiteFile.read(site).recorded(Instant.MIN, Instant.MAX).feeds().solar();
    } finally {
      Files.delete(site);
    }
  }
}
