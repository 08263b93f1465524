package dev.trimtab.connectors.slurm;

import static dev.trimtab.connectors.slurm.RealSlurm.run;
import static dev.trimtab.connectors.slurm.RealSlurm.sbatch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.RealQueueContract;
import dev.trimtab.connectors.batch.Submission;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The contract on real Slurm, and what only Slurm can show. */
@Tag("server")
class SlurmQueueContractTest extends RealQueueContract {
  private static final String LATER = "--begin=now+1hour";

  private final SlurmQueue queue = new SlurmQueue(RealSlurm.settings());

  @Override
  protected BatchQueue queue() {
    return queue;
  }

  @Override
  protected String unknownId() {
    return "60000000";
  }

  @Override
  protected String aVariableOfTheServer() {
    return "TRIMTAB_SLURM_OUTPUT";
  }

  @Test
  void nodesHaveTheirPartitionsAndLoadsAndADrainedOneIsUnavailable() {
    assertThat(queue.probe().detail()).endsWith("with power saving and without accounting.");
    assertThat(queue.nodePower()).isPresent();
    assertThat(node("node2").queues())
        .containsExactlyInAnyOrder("main", BatchNode.DEFAULT_QUEUE, "short");
    assertThat(node("node2").node().loads().cpu()).isBetween(0.0, 1.0);
    run("scontrol", "update", "NodeName=node2", "State=drain", "Reason=fan");
    try {
      assertThat(node("node2").state()).isEqualTo(BatchNode.State.UNAVAILABLE);
    } finally {
      run("scontrol", "update", "NodeName=node2", "State=undrain");
    }
  }

  @Test
  void usersJobsAreReadWhateverTheirNamesAndCommentsHold() {
    String odd =
        cancelledLater(
            sbatch(
                "true",
                LATER,
                "--job-name=\na|b\n1|RUNNING|",
                "--comment=x|y\ntrimtab:12h\n",
                "--time=1-02:03:00",
                "--deadline=now+3days",
                "--nodes=2",
                "--mem=1536"));
    String held = cancelledLater(sbatch("true", "--hold"));
    String dependent = cancelledLater(sbatch("true", LATER, "--dependency=afterok:" + held));

    Map<String, BatchJob> jobs = queue.follow(List.of(odd, held, dependent));

    assertThat(queue.survey().jobs()).containsExactlyInAnyOrderElementsOf(jobs.values());
    BatchJob job = jobs.get(odd);
    assertThat(job.state()).isEqualTo(State.PENDING);
    assertThat(job.job().type()).isEqualTo("a|b 1|RUNNING|");
    assertThat(job.optIn()).contains(new BatchJob.OptIn(Optional.of(Duration.ofHours(12))));
    assertThat(job.job().askedSeconds()).isEqualTo(Duration.parse("P1DT2H3M").toSeconds());
    assertThat(job.job().deadline().orElseThrow() - job.job().submit())
        .isBetween(259_100L, 259_200L);
    assertThat(job.mebibytes()).isEqualTo(2 * 1536);
    assertThat(job.started()).isEmpty();
    assertThat(jobs.get(held).state()).isEqualTo(State.HELD);
    assertThat(jobs.get(held).optIn()).isEmpty();
    assertThat(jobs.get(held).job().askedSeconds()).isEqualTo(BatchJob.NO_LIMIT.toSeconds());
    assertThat(jobs.get(dependent).state()).isEqualTo(State.HELD);
  }

  @Test
  void eachTaskOfAnArrayHasItsOwnStart() {
    String array = sbatch("echo", LATER, "--array=1-3");
    List<String> tasks = List.of(array + "_1", array + "_2", array + "_3");
    tasks.forEach(this::cancelledLater);
    BatchQueue.StartTimes times = queue.startTimes().orElseThrow();
    Instant evening = Instant.ofEpochSecond(now().getEpochSecond() + 7200);

    assertThat(times.setEarliestStart(tasks.get(0), evening)).isTrue();
    assertThat(times.setEarliestStart(tasks.get(1), Instant.parse("2020-01-01T00:00:00Z")))
        .isTrue();

    inState(tasks.get(1), State.SUCCEEDED);
    assertThat(times.setEarliestStart(tasks.get(1), evening)).isFalse();
    assertThat(inState(tasks.get(0), State.PENDING).earliestStart()).contains(evening);
    assertThat(inState(tasks.get(2), State.PENDING).earliestStart().orElseThrow())
        .isBefore(evening);
  }

  @Test
  void launchLiftsNoHoldButItsOwn() {
    Submission submission = submission(List.of("echo", "done"), Optional.empty());
    String id = reserve(submission);
    assertThat(reserve(submission)).isEqualTo(id);
    String others = cancelledLater(sbatch("true", "--hold"));
    run("scontrol", "hold", id);

    queue.launch(id, submission);
    queue.launch(others, submission);

    assertThat(queue.follow(List.of(id, others)).values())
        .extracting(BatchJob::detail)
        .containsExactlyInAnyOrder("JobHeldAdmin", "JobHeldUser");
    run("scontrol", "release", id);
    inState(id, State.SUCCEEDED);
    assertThat(Path.of(RealSlurm.settings().outputFolder(), "trimtab-" + id + ".out"))
        .content()
        .endsWith("done\n");
  }
}
