package dev.trimtab.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code place} and {@code rebalance}, on clusters whose best plan is plain to see. */
class PlacingCommandsTest {
  /**
   * The first machine is 2 above its safe level, and moving the smaller process costs 1 + 1 + 1.
   */
  private static final String MODEL =
      "1 0 10/2 0 0 10 5 0 1 0 1 10 4 1 0/2 1 0 1 0/2 0 5 1 1 2 1/0/1 1 1";

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @BeforeEach
  void writeHosts() throws IOException {
    write("hosts.csv", "host,zone,cpu/a,east,8/<script>,west,8");
    write("containers.csv", "container,cpu,host/one,4,a/two,4,a");
    write("model.txt", MODEL);
    write("assignment.txt", "0 0");
  }

  @Test
  void placesWhatFitsAndSaysWhyTheRestDoesNot() throws IOException {
    write("containers.csv", "container,cpu,host/old,4,a/new,4,/huge,9.5,");

    assertThat(run("place ./ --out ./out.csv --report ./report.html")).isEqualTo(3);

    assertThat(written()).containsExactly("container,host", "new,<script>", "huge,");
    assertThat(said.toString())
        .contains("Fits nowhere", "huge: No host can take it", "9.5", "Placed 1 of 2 containers")
        .containsPattern("Before +0.0625 +0 +1 +2")
        .containsPattern("By kube +0 +0 +2 +1")
        .containsPattern("By ca-wfd +0 +0 +2 +1");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("Share of cpu in use", "\\u003cscript>")
        .doesNotContain("\"<script>");
  }

  @ParameterizedTest
  @CsvSource({
    "8Gi, 9Gi, '9Gi, and the most free is 8Gi,'",
    "8Gi, 8.5Gi, '8.5Gi, and the most free is 8Gi,'",
    "8Gi, 8300Mi, '8300Mi, and the most free is 8192Mi,'",
    "8388607Ki, 8Gi, '8Gi, and the most free is 7.9999Gi,'",
    "8G, 9000 MB, '9000MB, and the most free is 8000MB,'",
    "8, 8100m, '8100m, and the most free is 8000m,'"
  })
  void aRefusalSpellsAmountsAsTheContainersDo(String has, String needs, String words)
      throws IOException {
    write("hosts.csv", "host,memory/a," + has);
    write("containers.csv", "container,memory,host/x,%s,/y,99Ti,/z,0,a".formatted(needs));

    assertThat(run("place ./ --method ca-wfd --all")).isEqualTo(3);

    assertThat(said.toString()).contains("it needs " + words, "it needs 99Ti");
  }

  @Test
  void aLargeClusterIsNotKeptWaitingForKube() throws IOException {
    write("hosts.csv", "host,cpu" + rows(5_001, "/h%d,8"));
    write("containers.csv", "container,cpu,host" + rows(5_000, "/c%d,9,"));

    assertThat(run("place ./")).isEqualTo(3);

    assertThat(said.toString())
        .contains("add --method kube", "By ca-wfd")
        .doesNotContain("By kube");
  }

  @Test
  void keepsToTheFoldersSpreadAndCoLocation() throws IOException {
    write("hosts.csv", "host,zone,cpu/a,east,8/b,east,99/c,west,3");
    write("containers.csv", "container,service,cpu,host/w1,web,1,a/w2,web,1,/db,db,1,a/log,log,1,");
    write("spread.csv", "service,over,least/web,zone,2");
    write("colocation.csv", "service_a,service_b/log,db");

    assertThat(run("place ./ --method CA_WFD --d 1 --out ./out.csv")).isZero();

    assertThat(written()).containsExactly("container,host", "w2,c", "log,a");
    assertThat(said.toString()).contains("After, by ca-wfd").doesNotContain("By kube");
  }

  @Test
  void withNothingToPlaceTheOutputIsItsHeader() throws IOException {
    assertThat(run("place ./ --out ./out.csv")).isZero();

    assertThat(written()).containsExactly("container,host");
    assertThat(said.toString()).contains("No container is waiting");
  }

  @Test
  void rebalancesAroundWhatIsPinned() throws IOException {
    write("hosts.csv", "host,cpu/a,8/b,8");
    write("containers.csv", "container,cpu,host,pinned/one,4,a,yes/two,4,a,/new,1,,");

    assertThat(run("rebalance ./ --out ./out.json")).isZero();

    assertThat(folder.resolve("out.json"))
        .content()
        .isEqualToIgnoringWhitespace("[{\"wave\": 1, \"container\": \"two\", \"host\": \"b\"}]");
    assertThat(said.toString())
        .containsPattern("Before +0.25 ")
        .containsPattern("After +0 ")
        .contains(
            "Planned 1 move in 1 wave",
            "imbalance 100% lower, pairs apart unchanged",
            "Left out 1 container with no host");
  }

  @Test
  void saysWhatIsBrokenAlreadyAndMakesNoMoveBeyondTheBudget() throws IOException {
    write("containers.csv", "container,cpu,host/one,5,a/two,5,a");

    assertThat(run("rebalance ./ --max-moves 0 --seconds 0.1 --out ./out.csv")).isZero();

    assertThat(written()).containsExactly("wave,container,host");
    assertThat(said.toString()).contains("already breaks rules", "leaves 1 breach,", "capacity");
  }

  @Test
  void aDrainListsWhatMustStay() throws IOException {
    write("hosts.csv", "host,cpu/a,16/b,8");
    write("containers.csv", "container,cpu,host/small,4,a/large,9,a");

    assertThat(run("rebalance ./ --drain a --seconds 0.1 --out ./out.csv")).isEqualTo(3);

    assertThat(written()).containsExactly("wave,container,host", "1,small,b");
    assertThat(said.toString())
        .contains("Must stay", "large: No other host", "leaves 1 container on a");
  }

  @ParameterizedTest
  @CsvSource({"binpack, full", "enf, empty"})
  void aDrainGoesByTheMethod(String method, String host) throws IOException {
    write("hosts.csv", "host,cpu/a,8/full,8/empty,8");
    write("containers.csv", "container,cpu,host/leaving,1,a/other,6,full");

    assertThat(run("rebalance ./ --drain a --out ./out.csv --method " + method)).isZero();

    assertThat(written()).containsExactly("wave,container,host", "1,leaving," + host);
  }

  @Test
  void withoutSecondsAPlanRepeats() throws IOException {
    write("hosts.csv", "host,cpu/a,30/b,20/c,25/d,40");
    write("containers.csv", "container,cpu,host/p,1,/q,2,/r,3,/s,3,/t,5,/u,5,/v,7,/w,8,/x,9,");

    assertThat(run("place ./ --out ./out.csv")).isZero();
    assertThat(run("place ./ --out ./again.csv")).isZero();

    assertThat(folder.resolve("again.csv")).hasSameTextualContentAs(folder.resolve("out.csv"));
  }

  @Test
  void solvesAChallengeInstance() throws IOException {
    assertThat(run("rebalance --roadef ./model.txt ./assignment.txt --out ./out.csv")).isZero();

    assertThat(written()).containsExactly("0 1");
    assertThat(said.toString()).containsPattern("Load +20 +0").containsPattern("Total +20 +3");
  }

  @ParameterizedTest
  @CsvSource({
    "place ./ --d 0, at least 1",
    "place ./ --method best, ca-wfd",
    "place ./ --seconds NaN, --seconds must be above 0",
    "place ./missing, no such file or folder",
    "place ./ --report ./hosts.csv, it is also an input",
    "rebalance, give one FOLDER",
    "rebalance ./ --max-moves -1, 0 or more",
    "rebalance ./ --drain z, has no host \"z\"",
    "rebalance ./ --method kube, Add --drain HOST",
    "rebalance --roadef ./model.txt, MODEL ASSIGNMENT",
    "rebalance --roadef ./model.txt ./assignment.txt --drain 0, is for a folder",
    "rebalance --roadef ./assignment.txt ./model.txt, Give the model first",
    "rebalance --roadef ./tight.txt ./assignment.txt, breaks the capacity rule"
  })
  void badInputIsExplainedAndNothingIsWritten(String command, String message) throws IOException {
    write("tight.txt", MODEL.replace("0 0 10 5", "0 0 6 5"));

    assertThat(run(command + " --out ./out.csv")).isEqualTo(2);

    assertThat(said.toString()).contains(message);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  private int run(String command) {
    String[] words =
        Stream.of(command.split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(said), new PrintWriter(said), words);
  }

  private static String rows(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(joining());
  }

  /** A slash ends a line. */
  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text.replace('/', '\n'));
  }

  private List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }
}
