import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.DispatchReplay;
import dev.trimtab.algorithms.dispatch.Waits;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.JobLog;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.connectors.tables.SwfFile;
import java.nio.file.Path;
import java.util.List;

/**
 * Prints mean slowdown, mean wait and longest wait as shares of EASY's, for the logs given: every
 * method on the first 20,000 jobs, and the default on each later 20,000 and on the whole.
 */
public class DispatchMethods {
  private static final int WINDOW = 20_000;

  public static void main(String[] args) {
    for (String file : args) {
      JobLog log = SwfFile.read(Path.of(file));
      List<Finished> jobs = log.jobs();
      int processors = log.processors().orElseThrow();
      System.out.println(file);
      for (DispatchMethod method : DispatchMethod.values()) {
        print(method.label(), jobs.subList(0, Math.min(WINDOW, jobs.size())), processors, method);
      }
      for (int from = WINDOW; from + WINDOW <= jobs.size(); from += WINDOW) {
        print(
            "from " + from, jobs.subList(from, from + WINDOW), processors, DispatchMethod.DEFAULT);
      }
      print("whole", jobs, processors, DispatchMethod.DEFAULT);
    }
  }

  private static void print(String name, List<Finished> jobs, int size, DispatchMethod method) {
    Waits own = waits(jobs, size, method);
    Waits easy = waits(jobs, size, DispatchMethod.EASY);
    System.out.printf(
        "  %-12s %.2f / %.2f / %.2f%n",
        name,
        own.meanSlowdown() / easy.meanSlowdown(),
        own.meanSeconds() / easy.meanSeconds(),
        (double) own.longestSeconds() / easy.longestSeconds());
  }

  private static Waits waits(List<Finished> jobs, int processors, DispatchMethod method) {
    var waits = new Waits();
    for (Ran ran : DispatchReplay.run(jobs, processors, method, share -> {})) {
      waits.add(ran.waitSeconds(), ran.end() - ran.start());
    }
    return waits;
  }
}
