package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A host draws 100 W and 100 W for each core in use. So a, with 4 + 2, is 100 W over its limit. */
class MigrateCommandTest {
  private static final String HOSTS = "host,cpu,memory,idle_watts,peak_watts,limit_watts";
  private static final String RATED = ",10,64Gi,100,1100,600";
  private static final String VMS = "vm,cpu,memory,host";
  private static final String HEADER = "timestamp,vm,host";
  private static final String NEXT = "1970-01-01T00:15:00Z,";

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @BeforeEach
  void writeCloud() throws IOException {
    write("hosts.csv", HOSTS + "/a" + RATED + "/b" + RATED);
    write("vms.csv", VMS + "/big,4,8Gi,a/<small>,2,8Gi,a");
    var usage = new StringBuilder("series,timestamp,cpu_cores");
    for (String minute : List.of("00", "05", "10")) {
      usage.append("/big,T,4/<small>,T,2".replace("T", "1970-01-01T00:" + minute + ":00Z"));
    }
    write("usage.csv", usage.toString());
  }

  @Test
  void plansAsOfTheLastSample() throws IOException {
    assertThat(run("--method reactive --report ./report.html")).isZero();

    assertThat(written()).containsExactly(HEADER, NEXT + "big,b");
    assertThat(said.toString())
        .containsPattern("big +a +b +a draws 700 W")
        .containsPattern("a +700 W +700 W +600 W +300 W")
        .containsPattern("b +100 W +100 W +600 W +500 W");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("After the plan", "\"Limit\"")
        .doesNotContain("<small>");
  }

  @Test
  void replaysBesideNeverMigrating() throws IOException {
    assertThat(run("--replay --method REACTIVE --report ./report.html")).isZero();

    assertThat(written()).containsExactly(HEADER, "1970-01-01T00:05:00Z,big,b");
    assertThat(said.toString())
        .containsPattern("Method reactive +8 +5 +1 +336.00")
        .containsPattern("Never migrating +25 +15 +0 +0.00");
    assertThat(folder.resolve("report.html")).content().contains("\"Never migrating\"");
  }

  @Test
  void aReplayThatStaysHotIsDoneAndHasItsHeader() throws IOException {
    assertThat(run("--replay --method nova")).isZero();

    assertThat(written()).containsExactly(HEADER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",pinned/big,4,8Gi,a,yes/<small>,2,8Gi,a,TRUE",
        ",zone/big,4,8Gi,a,east/<small>,2,8Gi,a,east",
        ",group,policy/big,4,8Gi,a,pair,affinity/<small>,2,8Gi,a,pair,affinity",
        "/big,4,8Gi,a/<small>,2,8Gi,a/hog,1,60Gi,b",
        "/big,4,8Gi,a/<small>,2,8Gi,a/hog,41,1Gi,b"
      })
  void exitsWithThreeWhenNoVmMayLeave(String vms) throws IOException {
    write("hosts.csv", HOSTS + ",zone/a" + RATED + ",east/b,10,64Gi,100,101,600,west");
    write("vms.csv", VMS + vms);

    assertThat(run("")).isEqualTo(3);

    assertThat(written()).containsExactly(HEADER);
    assertThat(said.toString()).contains("Stays over its limit");
  }

  @Test
  void aDisabledHostTakesNoVm() throws IOException {
    write("hosts.csv", HOSTS + ",disabled/a%1$s,/b%1$s,yes/c%1$s,no".formatted(RATED));

    assertThat(run("")).isZero();

    assertThat(written()).hasSize(2).last().asString().endsWith(",c");
  }

  @Test
  void aDrainListsWhatMustStay() throws IOException {
    write("vms.csv", VMS + ",pinned/big,4,8Gi,a,yes/<small>,2,8Gi,a,");

    assertThat(run("--drain a")).isEqualTo(3);

    assertThat(written()).containsExactly(HEADER, NEXT + "<small>,b");
    assertThat(said.toString()).contains("big: It is pinned", "a (draining)");
  }

  @Test
  void aDrainThatEmptiesItsHostIsDoneThoughAnotherIsHot() throws IOException {
    assertThat(run("--drain b")).isZero();

    assertThat(written()).containsExactly(HEADER);
  }

  @Test
  void saysWhatItEstimatedLeftOutAndFoundOverfull() throws IOException {
    write("vms.csv", VMS + "/big,4,40Gi,a/new,2,40Gi,a");

    assertThat(run("")).isZero();

    assertThat(written()).hasSize(2);
    assertThat(said.toString())
        .contains("estimated from the flavour: new.", "left out: <small>.", "there is room: a.")
        .containsPattern("a +700 W");
  }

  @Test
  void readsFilesAsSpreadsheetsSaveThem() throws IOException {
    write(
        "hosts.csv",
        "Our hosts//Limit (watts);Host;Cores;RAM;Idle watts;Peak watts"
            + "/0,6 kW;b;2,5;6.4e10;100;350 W/600;a;10;64 GB;100,000;1.100");
    write("vms.csv", "\uFEFFHost\tVM\tvCPUs\tMemory\r/a\t<small>\t2\t1.5e9\r/a\tbig\t4\t8Gi\r/");

    assertThat(run("--method reactive")).isZero();

    assertThat(written()).containsExactly(HEADER, NEXT + "big,b");
  }

  @Test
  void takesItsLimitsAndMethodFromTheSettings() throws IOException {
    write("settings.yml", "trimtab.migration.method: nova");
    assertThat(run("--settings ./settings.yml")).isEqualTo(3);
    assertThat(run("--settings ./settings.yml --method default")).isZero();

    write("settings.yml", "trimtab.limits.max-actions: 1");
    write("hosts.csv", HOSTS + "/a" + RATED + "/b,10,64Gi,100,101,600");
    assertThat(run("--settings ./settings.yml --drain a")).isEqualTo(3);
    assertThat(said.toString()).contains("raise trimtab.limits.max-actions");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hosts.csv|/a,0,1,100,1100,600|hosts.csv, line 2: cpu \"0\" must be above 0",
        "hosts.csv|/a,8,1,100,90,600|line 2: peak_watts \"90\" is not above idle_watts",
        "hosts.csv|/a,8,1,100,900,0.8|line 2: limit_watts \"0.8\" is below idle_watts",
        "hosts.csv|/a,8,1,100,900,|line 2: limit_watts gives no amount",
        "hosts.csv|/a,8,1,1,9,6/a,8,1,1,9,6|line 3: host \"a\" is on an earlier row",
        "hosts.csv|/a,8,64,100,900,600|Use one unit in both files",
        "hosts.csv|/|it lists no host",
        "vms.csv|/big,4,8Gi,z|vms.csv, line 2: host \"z\" is not in",
        "vms.csv|/big,4,8Gi,|line 2: host is empty",
        "vms.csv|/big,-4,8Gi,a|line 2: cpu \"-4\" is negative",
        "vms.csv|/big,4,8192,a|Use one unit in both files",
        "vms.csv|,zone/big,4,8Gi,a,north|line 2: zone \"north\" is no host's zone",
        "vms.csv|,group,policy/big,4,8Gi,a,g,apart|line 2: policy \"apart\" is unknown",
        "vms.csv|,group,policy/x,4,8Gi,a,g,/y,4,8Gi,a,g,affinity|line 3: group \"g\" has another",
        "vms.csv|/other,4,8Gi,a|it has no reading of any VM"
      })
  void badInputNamesTheFileTheLineAndTheRemedy(String file, String rows, String words)
      throws IOException {
    write(file, (file.equals("vms.csv") ? VMS : HOSTS) + rows);

    assertThat(run("")).isEqualTo(2);

    assertThat(said.toString()).contains(words);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--drain z, has no host \"z\"",
    "--drain a --replay, Leave out --replay",
    "--method best, 'default, ecprf, nova, reactive'",
    "--report ./vms.csv, vms.csv"
  })
  void refusesBadOptions(String options, String words) {
    assertThat(run(options)).isEqualTo(2);

    assertThat(said.toString()).contains(words);
  }

  @Test
  void coolsTheExample() throws IOException {
    for (String name : List.of("usage.csv", "hosts.csv", "vms.csv")) {
      Files.write(folder.resolve(name), Files.readAllBytes(Path.of("../examples/cloud", name)));
    }

    assertThat(run("--model last")).isZero();

    assertThat(said.toString()).containsPattern("Before +1 ").containsPattern("After +0 +0 W");
  }

  private int run(String options) {
    String command = "migrate ./usage.csv --hosts ./hosts.csv --vms ./vms.csv --out ./out.csv ";
    String[] words =
        Stream.of((command + options).split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(said), new PrintWriter(said), words);
  }

  /** A slash ends a line. */
  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text.replace('/', '\n'));
  }

  private List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }
}
