import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placement;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.connectors.tables.ClusterFolder;
import java.nio.file.Path;

/**
 * Places a folder's waiting containers by CA-WFD, check included, and prints the seconds of each
 * run: DecisionRate FOLDER RUNS.
 */
public final class DecisionRate {
  public static void main(String[] args) {
    Cluster cluster = ClusterFolder.read(Path.of(args[0])).cluster();
    for (int run = 0; run < Integer.parseInt(args[1]); run++) {
      long began = System.nanoTime();
      Placement placement =
          Placer.place(cluster, Method.CA_WFD, Method.PAPER_D, new Effort.Steps(0, 1));
      System.out.println((System.nanoTime() - began) / 1e9);
      if (!placement.unplaced().isEmpty()) {
        throw new IllegalStateException(placement.unplaced().get(0).reason());
      }
    }
  }
}
