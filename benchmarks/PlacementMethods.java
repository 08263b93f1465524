import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placement;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.sample.ClusterGenerator;
import dev.trimtab.algorithms.placement.sample.Size;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.placement.waves.Gains;
import dev.trimtab.algorithms.placement.waves.Prerequisites;
import dev.trimtab.algorithms.placement.waves.Waves;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * Prints the tables of docs/placement.md: every method at both of the paper's sizes, CA-WFD at ten
 * times the larger, and the time to put moves in waves. The argument is the seconds that the
 * default method gets.
 */
public final class PlacementMethods {
  private static final long SEED = 1;
  private static final Effort NO_SEARCH = new Effort.Steps(0, SEED);

  public static void main(String[] args) {
    Duration budget = Duration.ofSeconds(args.length > 0 ? Long.parseLong(args[0]) : 5);
    scale();
    waves();
    Effort effort = new Effort.Time(budget, SEED, System::nanoTime, share -> {});
    compare(Size.PAPER_SMALL, effort);
    compare(Size.PAPER_LARGE, effort);
  }

  private static void scale() {
    System.out.println("| Hosts | Running | New | CA-WFD, ms | Containers a second |");
    for (Size size : List.of(Size.PAPER_LARGE, Size.PAPER_LARGE.times(10))) {
      Cluster cluster = ClusterGenerator.generate(size, SEED);
      double millis = medianMillis(41, () -> place(cluster, Method.CA_WFD, NO_SEARCH));
      System.out.printf(
          "| %,d | %,d | %,d | %.1f | %,.0f |%n",
          size.hosts(), size.running(), size.waiting(), millis, size.waiting() / millis * 1000);
    }
  }

  /** Every eighth container is sent to a random host. */
  private static void waves() {
    Cluster cluster = ClusterGenerator.generate(new Size(6_000, 61_000, 0, 100), SEED);
    int[] target = cluster.containers().host().clone();
    Random random = new Random(SEED);
    for (int container = 0; container < target.length; container += 8) {
      target[container] = random.nextInt(cluster.hosts().count());
    }
    double first = millis(() -> plan(cluster, target));
    double warm = medianMillis(5, () -> plan(cluster, target));
    List<Move> moves = plan(cluster, target);
    System.out.printf(
        "%n%,d moves in %d waves, with their check, prerequisites and gains: %.0f ms, then %.0f ms%n",
        moves.size(), moves.get(moves.size() - 1).wave(), first, warm);
  }

  private static List<Move> plan(Cluster cluster, int[] target) {
    Waves waves = new Waves(cluster, 6_000);
    waves.toward(target);
    Checker.require(Checker.waves(cluster, waves.moves()));
    Prerequisites.of(cluster, waves.moves());
    Gains.of(cluster, waves.moves());
    return waves.moves();
  }

  /** Pairs are those of the new application that share a host; all its others communicate. */
  private static void compare(Size size, Effort effort) {
    Cluster cluster = ClusterGenerator.generate(size, SEED);
    Costs before = Costs.of(cluster);
    System.out.printf("%n%s, imbalance %.4f before%n", size, before.imbalance());
    System.out.println("| Method | Imbalance | Pairs on one host | Unplaced | ms |");
    for (Method method : Method.values()) {
      long start = System.nanoTime();
      Placement placement = place(cluster, method, effort);
      double once = (System.nanoTime() - start) / 1e6;
      Costs after = Costs.of(cluster.arranged(placement.host()));
      System.out.printf(
          "| `%s` | %.4f | %,.0f | %d | %,.0f |%n",
          method,
          after.imbalance(),
          before.communication() - after.communication(),
          placement.unplaced().size(),
          method == Method.DEFAULT ? once : medianMillis(3, () -> place(cluster, method, effort)));
    }
  }

  private static Placement place(Cluster cluster, Method method, Effort effort) {
    return Placer.place(cluster, method, Method.PAPER_D, effort);
  }

  private static double medianMillis(int runs, Runnable work) {
    return DoubleStream.generate(() -> millis(work)).limit(runs).sorted().toArray()[runs / 2];
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }
}
