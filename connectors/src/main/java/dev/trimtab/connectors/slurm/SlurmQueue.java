package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.slurm.Columns.Rows;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The Slurm cluster that the settings name. Making one calls nothing. */
public final class SlurmQueue implements BatchQueue {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss").withZone(ZoneOffset.UTC);

  private final Commands commands;
  private final Configuration configuration;
  private final Jobs jobs;
  private final PowerSaving power;

  public SlurmQueue(SlurmSettings settings) {
    this(settings, InstantSource.system(), Duration.ofSeconds(2));
  }

  SlurmQueue(SlurmSettings settings, InstantSource clock, Duration firstPause) {
    commands = new Commands(settings);
    configuration = new Configuration(commands, clock);
    jobs = new Jobs(commands, configuration, clock);
    power = new PowerSaving(commands, configuration, firstPause);
  }

  public Reading probe() {
    try {
      Configuration.Facts facts = configuration.read();
      return Reading.up(
          "Slurm %s, %s power saving and %s accounting.%s"
              .formatted(
                  facts.version(),
                  facts.savesPower() ? "with" : "without",
                  facts.accounts() ? "with" : "without",
                  facts.hidesJobs() ? " Only an operator sees other users' jobs." : ""));
    } catch (ClusterUnavailableException e) {
      return Reading.down(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public BatchSurvey survey() {
    Supplier<Rows<NodeRow>> asked = SideBySide.start(() -> NodeRow.ask(commands));
    Rows<BatchJob> open = jobs.open();
    Rows<NodeRow> nodes = asked.get();
    return new BatchSurvey(
        NodeRow.merged(nodes.read()), open.read(), nodes.unread() + open.unread());
  }

  @Override
  public String reserve(Submission submission) {
    return jobs.ownNamed(Marks.name(submission)).stream()
        .map(job -> job.job().id())
        .min(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .orElseGet(() -> new Sbatch(commands).hold(submission));
  }

  /** An administrator's hold stays, and so does that of a job to which the id has passed. */
  @Override
  public void launch(String id, Submission submission) {
    boolean onOwnHold =
        jobs.ownNamed(Marks.name(submission)).stream()
            .anyMatch(job -> job.job().id().equals(id) && job.detail().equals("JobHeldUser"));
    if (onOwnHold) {
      commands.change("release job " + id, "scontrol", "release", id);
    }
  }

  @Override
  public Map<String, BatchJob> follow(Collection<String> ids) {
    return jobs.byId(ids);
  }

  @Override
  public void cancel(String id) {
    if (JobRows.ID.matcher(id).matches()) {
      commands.change("cancel job " + id, "scancel", id);
    }
  }

  @Override
  public Optional<StartTimes> startTimes() {
    return Optional.of(this::setEarliestStart);
  }

  @Override
  public Optional<NodePower> nodePower() {
    return configuration.current().savesPower() ? Optional.of(power) : Optional.empty();
  }

  private boolean setEarliestStart(String id, Instant start) {
    return JobRows.ID.matcher(id).matches()
        && commands.change(
            "move the start of job " + id,
            "scontrol",
            "update",
            "JobId=" + id,
            "StartTime=" + TIME.format(start));
  }
}
