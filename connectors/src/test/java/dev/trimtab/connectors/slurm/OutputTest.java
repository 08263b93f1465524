package dev.trimtab.connectors.slurm;

import static dev.trimtab.connectors.slurm.FakeSlurm.NOW;
import static dev.trimtab.connectors.slurm.FakeSlurm.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchNode.State;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.slurm.Columns.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what real clusters printed. Each job there is named for what it did. */
class OutputTest {
  private static final double UNKNOWN = Loads.UNKNOWN;
  private static final JobRows JOBS = new JobRows("root", NOW);

  @ParameterizedTest
  @ValueSource(strings = {"22.05", "24.11"})
  void eachReleaseGivesTheSameJobs(String release) throws IOException {
    Rows<BatchJob> rows = queued(recorded(release, "squeue"));

    assertThat(rows.unread()).isZero();
    assertThat(rows.read())
        .extracting(OutputTest::told)
        .containsExactlyInAnyOrder(
            "1 timeout FAILED TIMEOUT ran",
            "2 running RUNNING RUNNING ran",
            "3 held HELD JobHeldUser",
            "4 dependent HELD Dependency",
            "5 a|b 9|RUNNING| PENDING BeginTime",
            "6_1 array RUNNING RUNNING ran",
            "6_2 array HELD JobArrayTaskLimit",
            "7+0 parts HELD JobHeldUser",
            "7+1 parts HELD JobHeldUser",
            "10 tiles SUCCEEDED COMPLETED ran exit 0",
            "11 exit3 FAILED FAILED ran exit 3",
            "12 killed FAILED FAILED ran exit 137",
            "13 cancelled CANCELLED CANCELLED");
    BatchJob running = withId(rows, "2");
    assertThat(running.job().processors()).isEqualTo(2);
    assertThat(running.job().askedSeconds()).isEqualTo(90 * 60);
    assertThat(running.mebibytes()).isEqualTo(1536);
    assertThat(running.nodes()).containsExactly("node0");
    assertThat(running.ended()).isEmpty();
    assertThat(running.earliestStart()).isEmpty();
    BatchJob deferred = withId(rows, "5");
    assertThat(deferred.earliestStart()).contains(Instant.parse("2037-01-01T06:00:00Z"));
    assertThat(deferred.job().deadline())
        .hasValue(Instant.parse("2037-01-03T00:00:00Z").getEpochSecond());
    assertThat(deferred.job().askedSeconds()).isEqualTo(36 * 3600);
    assertThat(deferred.optIn()).isPresent();
    assertThat(withId(rows, "3").job().askedSeconds()).isEqualTo(BatchJob.NO_LIMIT.toSeconds());
    assertThat(withId(rows, "10").key()).contains("k1");
  }

  @Test
  void theAccountsAgreeWithTheQueueOnEndedJobs() throws IOException {
    Rows<BatchJob> accounted =
        new Columns(JobRows.ACCOUNTED, "¦")
            .read("sacct", recorded("24.11", "sacct"), JOBS::accounted);

    assertThat(accounted.unread()).isZero();
    assertThat(accounted.read())
        .filteredOn(job -> job.state().isOver())
        .containsExactlyInAnyOrderElementsOf(
            queued(recorded("24.11", "squeue")).read().stream()
                .filter(job -> job.state().isOver())
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"4021", "0:53"})
  void aMissingOutputFolderIsNamedAndGivesNoExitCode(String status) throws IOException {
    BatchJob job =
        withId(queued(recorded("22.05", "squeue").replace("¦768¦", "¦" + status + "¦")), "11");

    assertThat(job.detail()).contains("output-folder");
    assertThat(job.exitCode()).isEmpty();
  }

  @Test
  void aRowThatIsNotUnderstoodIsCountedAndTheOthersAreRead() throws IOException {
    Rows<BatchJob> rows = queued(recorded("24.11", "squeue").replace("TIMEOUT", "DOZING"));

    assertThat(rows.unread()).isEqualTo(1);
    assertThat(rows.read()).hasSize(12);
  }

  @Test
  void outputOfAnotherShapeIsAnError() throws IOException {
    String real = recorded("24.11", "squeue");

    for (String other :
        List.of(
            "{\"jobs\": []}",
            real.replaceAll("(billing=\\d)¦", "$1"),
            real.replaceAll("¦17991\\d+", "¦2027-01-04T23:21:35"),
            real.substring(0, real.length() - 20))) {
      assertThatThrownBy(() -> queued(other))
          .isInstanceOf(ClusterUnavailableException.class)
          .hasMessageStartingWith("The output of squeue is not understood.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"22.05", "24.11"})
  void eachReleaseGivesTheSameNodes(String release, @TempDir Path folder) throws IOException {
    assertThat(nodes(folder, recorded(release, "sinfo")))
        .extracting(
            one -> one.node().freeProcessors(),
            one -> one.node().freeMebibytes(),
            BatchNode::state,
            BatchNode::queues)
        .containsExactly(
            tuple(5, 8192L - 1636, State.AWAKE, Set.of("main", "")),
            tuple(8, 8192L, State.ASLEEP, Set.of("main", "")),
            tuple(0, 8192L, State.UNAVAILABLE, Set.of("main", "", "short")));
  }

  @Test
  void loadsAreMeasuredOrUnknownAndAClosedPartitionIsMarked(@TempDir Path folder)
      throws IOException {
    List<BatchNode> nodes =
        nodes(
            folder,
            """
            a¦gpu¦up¦mixed¦4/12/0/16¦1000¦400¦250¦4.00¦
            a¦old¦down¦mixed¦4/12/0/16¦1000¦400¦250¦4.00¦
            b¦gpu¦up¦idle¦0/16/0/16¦1000¦0¦N/A¦N/A¦
            c¦old¦down¦idle¦0/16/0/16¦1000¦0¦900¦0.00¦
            """);

    assertThat(nodes.get(0))
        .isEqualTo(
            new BatchNode(
                new Node("a", 16, 12, 1000, 600, new Loads(0.25, 0.75, UNKNOWN, UNKNOWN)),
                State.AWAKE,
                Set.of("gpu", "old"),
                Set.of("old")));
    assertThat(nodes.get(0).serves(Optional.empty())).isFalse();
    assertThat(nodes.get(1).node().loads())
        .isEqualTo(new Loads(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN));
    assertThat(nodes.get(2).state()).isEqualTo(State.UNAVAILABLE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"down", "drain", "inact"})
  void aNodeStillBelongsToAPartitionThatIsClosed(String word, @TempDir Path folder)
      throws IOException {
    String rows =
        """
        a¦gpu¦up¦idle¦0/16/0/16¦1000¦0¦900¦0.00¦
        a¦main*¦%s¦idle¦0/16/0/16¦1000¦0¦900¦0.00¦
        """;

    BatchNode node = nodes(folder, rows.formatted(word)).get(0);

    assertThat(node.queues()).containsExactlyInAnyOrder("gpu", "main", "");
    assertThat(node.closed()).containsExactlyInAnyOrder("main", "");
  }

  @ParameterizedTest
  @CsvSource({
    "AWAKE, idle mixed- allocated+ allocated! completing planned",
    "ASLEEP, idle~ idle% idle!",
    "WAKING, idle# mixed#",
    "UNAVAILABLE, idle* mixed$ mixed@ down~ drained~ draining reboot^ reserved future blocked"
  })
  void aNodesStateFollowsItsWordAndSuffix(State state, String words) {
    assertThat(words.split(" ")).allMatch(word -> NodeRow.state(word) == state);
  }

  @Test
  void hostListsAreSpeltOut() {
    assertThat(HostList.expand("gpu7,n[08-10,12],r[1-2]c[1,3]x"))
        .containsExactly("gpu7", "n08", "n09", "n10", "n12", "r1c1x", "r1c3x", "r2c1x", "r2c3x");
  }

  @ParameterizedTest
  @CsvSource({"trimtab,", "'run 7,Trimtab; x',", "trimtab:12h, PT12H", "trimtab:1d2h30m, PT26H30M"})
  void theWordInACommentOptsIn(String comment, Duration within) {
    assertThat(Marks.optIn(comment)).contains(new BatchJob.OptIn(Optional.ofNullable(within)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(null)",
        "no-trimtab",
        "no trimtab please",
        "trimtab=no",
        "/opt/trimtab",
        "trimtab:",
        "trimtab:12"
      })
  void nothingElseDoes(String comment) {
    assertThat(Marks.optIn(comment)).isEmpty();
  }

  @Test
  void anotherUsersJobHasNoKeyWhateverItsName() {
    assertThat(Marks.read("tiles.trimtab-k1", false).key()).isEmpty();
  }

  private static Rows<BatchJob> queued(String text) {
    return new Columns(JobRows.QUEUED, "¦").read("squeue", text, JOBS::queued);
  }

  private static List<BatchNode> nodes(Path folder, String text) throws IOException {
    return new FakeSlurm(folder)
        .prints("sinfo", text)
        .prints("squeue", "")
        .queue()
        .survey()
        .nodes();
  }

  private static BatchJob withId(Rows<BatchJob> rows, String id) {
    return rows.read().stream().filter(job -> job.job().id().equals(id)).findFirst().orElseThrow();
  }

  private static String told(BatchJob job) {
    return String.join(" ", job.job().id(), job.job().type(), job.state().name(), job.detail())
        + (job.started().isPresent() ? " ran" : "")
        + (job.exitCode().isPresent() ? " exit " + job.exitCode().getAsInt() : "");
  }
}
