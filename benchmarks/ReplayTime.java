import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.DispatchReplay;
import dev.trimtab.algorithms.jobs.JobLog;
import dev.trimtab.connectors.tables.SwfFile;
import java.nio.file.Path;

/** Prints the seconds of a log's first replay with the default method, for dispatch.py. */
public class ReplayTime {
  public static void main(String[] args) {
    JobLog log = SwfFile.read(Path.of(args[0]));
    long began = System.nanoTime();
    DispatchReplay.run(log.jobs(), log.processors().orElseThrow(), DispatchMethod.DEFAULT, s -> {});
    System.out.println((System.nanoTime() - began) / 1e9);
  }
}
