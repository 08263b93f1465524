package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.slurm.Columns.Rows;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks squeue and sacct for jobs. */
record Jobs(Commands commands, Configuration configuration, InstantSource clock) {
  /** Linux takes no argument over 128 KiB. */
  private static final int IDS_AT_ONCE = 5000;

  /** Those that wait or run. */
  Rows<BatchJob> open() {
    Rows<BatchJob> rows = queued();
    return new Rows<>(
        rows.read().stream().filter(job -> !job.state().isOver()).toList(), rows.unread());
  }

  List<BatchJob> ownNamed(String name) {
    return whole("squeue", queued("--states=all", "--me", "--name=" + name));
  }

  Map<String, BatchJob> byId(Collection<String> ids) {
    Set<String> missing = new TreeSet<>(ids);
    missing.removeIf(JobRows.ID.asMatchPredicate().negate());
    Map<String, BatchJob> found = new HashMap<>();
    // For several ids squeue fetches all users' jobs from the controller, unless it has --me.
    if (missing.size() > 1) {
      seek(missing, found, some -> whole("squeue", queued("--states=all", "--me", some)));
    }
    seek(missing, found, some -> whole("squeue", queued("--states=all", some)));
    if (!missing.isEmpty() && configuration.current().accounts()) {
      seek(missing, found, this::ended);
    }
    return found;
  }

  /** Moves what the source knows from {@code missing} to {@code found}. */
  private static void seek(
      Set<String> missing, Map<String, BatchJob> found, Function<String, List<BatchJob>> source) {
    List<String> ids = List.copyOf(missing);
    for (int first = 0; first < ids.size(); first += IDS_AT_ONCE) {
      List<String> some = ids.subList(first, Math.min(ids.size(), first + IDS_AT_ONCE));
      for (BatchJob job : source.apply("--jobs=" + String.join(",", some))) {
        if (missing.remove(job.job().id())) {
          found.put(job.job().id(), job);
        }
      }
    }
  }

  /** The format goes in a variable, since other users can read a command line. */
  private Rows<BatchJob> queued(String... filters) {
    Columns columns = Columns.of(JobRows.QUEUED);
    List<String> options =
        new ArrayList<>(List.of("--noheader", "--all", "--array", "--local", "--noconvert"));
    options.addAll(List.of(filters));
    String text = commands.read("squeue", options, Map.of("SQUEUE_FORMAT2", columns.format()));
    return columns.read("squeue", text, rows()::queued);
  }

  /** A job that runs on in the accounts, though the controller has forgotten it, is lost. */
  private List<BatchJob> ended(String filter) {
    Columns columns = Columns.of(JobRows.ACCOUNTED);
    List<String> options =
        Stream.concat(
                Stream.of("--noheader", "--allusers", "--allocations", "--noconvert", "--parsable"),
                Stream.of(
                    "--delimiter=" + columns.mark(),
                    "--format=" + String.join(",", columns.names()),
                    filter))
            .toList();
    Rows<BatchJob> rows = columns.read("sacct", commands.read("sacct", options), rows()::accounted);
    return whole("sacct", rows).stream().filter(job -> job.state().isOver()).toList();
  }

  /** To leave an unread row out would say that its job is gone. */
  private static List<BatchJob> whole(String program, Rows<BatchJob> rows) {
    if (rows.unread() > 0) {
      throw Commands.notUnderstood(program);
    }
    return rows.read();
  }

  private JobRows rows() {
    return new JobRows(System.getProperty("user.name"), clock.instant());
  }
}
