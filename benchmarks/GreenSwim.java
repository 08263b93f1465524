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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Replays a SWIM day, repeated for a week, on the cluster of the CGDP paper. docs/cgdp.md gives the
 * grounds for each number here.
 *
 * <p>Arguments: the SWIM file, a CSV of solar output as a share of peak, and the first day, for a
 * table of all methods. With {@code PANELS,BATTERY} after them, as multiples of the usual sizes, or
 * more days, it gives a row of grid energy for each.
 */
public final class GreenSwim {
  private static final long DAY = 86_400;
  private static final int DAYS = 7;
  private static final Servers SERVERS = new Servers(10, 8, 280, 150, 10, 1, 120);
  private static final int WORKER_SLOTS = 72;
  private static final double BLOCK_BYTES = 128e6;
  private static final double SLOT_BYTES_A_SECOND = 16e6;
  private static final double START_UP_SECONDS = 20;
  private static final double SERIAL_SHARE = 0.002;
  private static final double PANELS_KW = 12;
  private static final double BATTERY_KWH = 4;

  private record Outcome(EnergySplit split, int late) {}

  private final List<String> swim;
  private final Feeds feeds;
  private final long from;
  private final double panelsKw;
  private final Battery battery;

  private GreenSwim(List<String> swim, Series solar, LocalDate day, double panels, double store) {
    this.swim = swim;
    from = day.toEpochDay() * DAY;
    // The last day's jobs may end a day later.
    feeds = new Feeds(solar.before(from + (DAYS + 1) * DAY), Feeds.MISSING, Feeds.MISSING);
    panelsKw = panels * PANELS_KW;
    battery = new Battery(store * BATTERY_KWH, store * BATTERY_KWH / 2, 0.85);
  }

  public static void main(String[] args) throws IOException {
    List<String> swim = Files.readAllLines(Path.of(args[0]));
    Series solar = solar(Path.of(args[1]));
    LocalDate day = LocalDate.parse(args[2]);
    if (args.length == 3) {
      new GreenSwim(swim, solar, day, 1, 1).printMethods();
      return;
    }
    System.out.println(
        "| From | Panels, kW | Battery, kWh | at-once | greenhadoop | cgdp-basic | cgdp | default |"
            + " Default saves | Late |");
    for (String sizes : Arrays.asList(args).subList(3, args.length)) {
      double[] times = Arrays.stream(sizes.split(",")).mapToDouble(Double::parseDouble).toArray();
      new GreenSwim(swim, solar, day, times[0], times[1]).printGrid(day);
    }
  }

  private void printMethods() {
    System.out.printf(
        "The sun gives %.1f kWh for each kW of panels.%n",
        feeds.solar().between(from, from + (DAYS + 1) * DAY).mean() * (DAYS + 1) * 24);
    System.out.println(
        "| Method | Used | Grid | Solar | Battery | Wasted | Late | Grid against greenhadoop |");
    Outcome base = replay(GreenMethod.GREENHADOOP, Battery.NONE);
    print("at-once, no battery", replay(GreenMethod.AT_ONCE, Battery.NONE), base);
    print("greenhadoop, no battery", base, base);
    print("cgdp-basic, no battery", replay(GreenMethod.CGDP_BASIC, Battery.NONE), base);
    for (GreenMethod method : GreenMethod.values()) {
      print(method.label(), replay(method, battery), base);
    }
  }

  private static void print(String name, Outcome outcome, Outcome base) {
    EnergySplit split = outcome.split();
    System.out.printf(
        "| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %d | %+.0f%% |%n",
        name,
        split.usedKwh(),
        split.gridKwh(),
        split.solarKwh(),
        split.batteryKwh(),
        split.wastedKwh(),
        outcome.late(),
        100 * (split.gridKwh() / base.split().gridKwh() - 1));
  }

  private void printGrid(LocalDate day) {
    List<Outcome> outcomes =
        List.of(
            replay(GreenMethod.AT_ONCE, battery),
            replay(GreenMethod.GREENHADOOP, Battery.NONE),
            replay(GreenMethod.CGDP_BASIC, battery),
            replay(GreenMethod.CGDP, battery),
            replay(GreenMethod.DEFAULT, battery));
    System.out.printf("| %s | %.1f | %.1f |", day, panelsKw, battery.capacityKwh());
    outcomes.forEach(one -> System.out.printf(" %.1f |", one.split().gridKwh()));
    System.out.printf(
        " %.0f%% | %s |%n",
        100 * (1 - outcomes.get(4).split().gridKwh() / outcomes.get(1).split().gridKwh()),
        outcomes.stream().map(Outcome::late).toList());
  }

  private Outcome replay(GreenMethod method, Battery store) {
    Duration day = Duration.ofDays(1);
    Site site = new Site(SERVERS, Duration.ofHours(1), day, day, panelsKw, store);
    List<Finished> jobs = new ArrayList<>();
    for (int repeat = 0; repeat < DAYS; repeat++) {
      for (String line : swim) {
        jobs.add(costed(line.split("\t"), repeat));
      }
    }
    jobs.sort(Comparator.comparingLong(one -> one.job().submit()));
    Replayed replayed = new GreenReplay(site, feeds, Goal.GRID, method).run(jobs, from, done -> {});
    return new Outcome(replayed.balance().split(), replayed.late().size());
  }

  /** The fields are a name, the submit time, a gap, and the bytes read, shuffled and written. */
  private Finished costed(String[] fields, int repeat) {
    double bytes = Arrays.stream(fields, 3, 6).mapToDouble(Double::parseDouble).sum();
    int slots = (int) Math.max(1, Math.min(WORKER_SLOTS, Math.ceil(bytes / BLOCK_BYTES)));
    double work = bytes / SLOT_BYTES_A_SECOND;
    double alone = START_UP_SECONDS + work;
    Scaling scaling = new Scaling(1, slots, (START_UP_SECONDS + SERIAL_SHARE * work) / alone);
    long seconds = Math.round(alone * scaling.stretch(1, slots));
    long submit = from + repeat * DAY + Long.parseLong(fields[1]);
    // A user's first job is taken to run for half its limit, so every planner knows each run time.
    String id = fields[0] + "/" + repeat;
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
            Optional.of(scaling));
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
