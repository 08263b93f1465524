package dev.trimtab.connectors.slurm;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.slurm.Columns.Row;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads jobs from the rows of squeue and sacct.
 *
 * @param ownUser the one whom Trimtab runs as
 */
record JobRows(String ownUser, Instant now) {
  /** A job, a task of an array, or a part of a heterogeneous job. */
  static final Pattern ID = Pattern.compile("\\d{1,10}([_+]\\d{1,10})?");

  static final List<String> QUEUED =
      List.of(
          ("JobArrayID,State,UserName,NumCPUs,TimeLimit,SubmitTime,StartTime,EndTime,exit_code,"
                  + "tres-alloc,NodeList,Name,EligibleTime,Deadline,PriorityLong,Dependency,Reason,"
                  + "Comment")
              .split(","));

  /** The first fields of {@link #QUEUED}, as sacct calls them. */
  static final List<String> ACCOUNTED =
      List.of(
          "JobID,State,User,NCPUS,Timelimit,Submit,Start,End,ExitCode,ReqTRES,NodeList,JobName"
              .split(","));

  private static final Set<String> WAITS_FOR_A_JOB = Set.of("Dependency", "JobArrayTaskLimit");

  /** The signal that Slurm makes up for a job whose output file it cannot open. */
  private static final int NO_OUTPUT = 53;

  BatchJob queued(Row row) {
    String reason = row.get("Reason");
    State state = state(row.get("State"));
    if (state == State.PENDING && isHeld(row)) {
      state = State.HELD;
    }
    boolean waits = state == State.PENDING || state == State.HELD;
    return job(
        row,
        state,
        Marks.optIn(row.get("Comment")),
        Fields.time(row.get("EligibleTime")).filter(time -> waits && time.isAfter(now)),
        Fields.time(row.get("Deadline")),
        waits ? reason : row.get("State"));
  }

  BatchJob accounted(Row own) {
    Row row = new Row(QUEUED, own.fields());
    String word = row.get("State").replaceFirst(" by \\d+$", "");
    return job(row, state(word), Optional.empty(), Optional.empty(), Optional.empty(), word);
  }

  private BatchJob job(
      Row row,
      State state,
      Optional<BatchJob.OptIn> optIn,
      Optional<Instant> earliestStart,
      Optional<Instant> deadline,
      String detail) {
    String id = row.get("JobArrayID");
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException(id);
    }
    String user = row.get("UserName");
    Marks.Name name = Marks.read(Quotes.shortened(row.get("Name")), user.equals(ownUser));
    Instant submitted =
        Fields.time(row.get("SubmitTime")).orElseThrow(IllegalArgumentException::new);
    List<String> nodes = HostList.expand(Fields.orEmpty(row.get("NodeList")));
    // The times of a job that waits are forecasts, and one cancelled then "starts" as it ends.
    boolean ran = state == State.RUNNING || (state.isOver() && !nodes.isEmpty());
    boolean exited = detail.equals("COMPLETED") || detail.equals("FAILED");
    boolean unopened = exited && Fields.signal(row.get("exit_code")) == NO_OUTPUT;
    return new BatchJob(
        new Job(
            id,
            submitted.getEpochSecond(),
            Math.max(1, Integer.parseInt(row.get("NumCPUs"))),
            Fields.limit(row.get("TimeLimit")).toSeconds(),
            user,
            name.type(),
            1,
            0,
            deadline.stream().mapToLong(Instant::getEpochSecond).findFirst(),
            Optional.empty()),
        state,
        name.key(),
        optIn,
        Fields.mebibytes(row.get("tres-alloc")),
        nodes,
        earliestStart,
        ran ? Fields.time(row.get("StartTime")) : Optional.empty(),
        state.isOver() ? Fields.time(row.get("EndTime")) : Optional.empty(),
        exited && !unopened
            ? OptionalInt.of(Fields.exitCode(row.get("exit_code")))
            : OptionalInt.empty(),
        unopened
            ? "Its node could not write its output. Check the output-folder there."
            : Quotes.shortened(detail));
  }

  /** Reason names one cause of several, and only once the scheduler has looked. */
  private static boolean isHeld(Row row) {
    return row.get("PriorityLong").equals("0")
        || !Fields.orEmpty(row.get("Dependency")).isEmpty()
        || WAITS_FOR_A_JOB.contains(row.get("Reason"));
  }

  private static State state(String word) {
    return switch (word) {
      case "PENDING", "REQUEUED", "REQUEUE_FED" -> State.PENDING;
      case "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT" -> State.HELD;
      case "RUNNING",
          "CONFIGURING",
          "COMPLETING",
          "RESIZING",
          "SIGNALING",
          "STAGE_OUT",
          "STOPPED",
          "SUSPENDED" ->
          State.RUNNING;
      case "COMPLETED" -> State.SUCCEEDED;
      case "FAILED",
          "BOOT_FAIL",
          "DEADLINE",
          "NODE_FAIL",
          "OUT_OF_MEMORY",
          "PREEMPTED",
          "TIMEOUT" ->
          State.FAILED;
      case "CANCELLED", "REVOKED" -> State.CANCELLED;
      default -> throw new IllegalArgumentException(word);
    };
  }
}
