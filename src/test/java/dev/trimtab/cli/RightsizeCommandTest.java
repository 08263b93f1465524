package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A constant core and 500 MiB get 1000m and 575 MiB from KRR, so most tests use that method. */
class RightsizeCommandTest {
  private static final String WEB = "shop/web/app";
  private static final Instant START = Instant.parse("2024-03-04T00:00:00Z");
  private static final int SAMPLES = 4 * 288;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void advisesAndSaysWhatThatFrees() throws IOException {
    writeUsage(WEB);
    writeRequestsAndPrices();

    run("--method krr --requests ./requests.csv --settings ./prices.yml --out ./new/advice.csv");

    assertThat(lines("new/advice.csv")).hasSize(2);
    assertThat(lines("new/advice.csv").get(0)).startsWith("series,cpu_cores,memory_bytes,");
    assertThat(lines("new/advice.csv").get(1)).startsWith(WEB + ",1,602931200,3,1676673024,");
    assertThat(out.toString())
        .containsPattern(WEB + " +3000m +1000m +1000m +1.56Gi +500Mi +575Mi")
        .contains("CPU down by 2.00 cores", "memory down by 1.00 GiB", "by 146.00 EUR a month")
        .contains("shop/gone/app: ");
  }

  @Test
  void writesJsonByTheName() throws IOException {
    writeUsage("=web");

    run("--method krr --out ./advice.JSON");

    JsonNode advice = new ObjectMapper().readTree(folder.resolve("advice.JSON").toFile()).get(0);
    assertThat(advice.get("series").textValue()).isEqualTo("=web");
    assertThat(advice.get("memory_bytes").longValue()).isEqualTo(575L << 20);
  }

  @Test
  void aShortSeriesIsSkippedAloudAndTheHeaderIsStillWritten() throws IOException {
    write("usage.csv", "series,timestamp,cpu_cores,memory_bytes\nnew,0,1,1Gi\nnew,300,1,1Gi");

    run("--out ./advice.csv --report ./report.html");

    assertThat(out.toString()).contains("Skipped", "new: ", "history", "Sized 0 of 1");
    assertThat(lines("advice.csv")).singleElement().asString().startsWith("series,");
  }

  @Test
  void aReplayComparesWithVpaAndTheCurrentRequests() throws IOException {
    writeUsage(WEB);
    writeRequestsAndPrices();

    run("--replay --requests ./requests.csv --settings ./prices.yml --out ./changes.csv");

    assertThat(lines("changes.csv"))
        .startsWith("series,timestamp,cpu_cores,memory_bytes")
        .contains(WEB + "," + START + ",3,1676673024");
    assertThat(out.toString())
        .containsPattern("trimtab +default VPA +current requests")
        .containsPattern("Idle CPU.* 200.00%")
        .containsPattern("Cost a month, EUR.* 219.00");
  }

  @Test
  void followModeAdvisesAndReplaysWithLessHeadroom() throws IOException {
    writeUsage(WEB);

    run("--mode follow --model last --out ./advice.csv");
    run("--mode follow --model last --replay --report ./report.html");

    assertThat(lines("advice.csv").get(1)).startsWith(WEB + ",1.01,");
    assertThat(out.toString())
        .contains("for the next half hour")
        .containsPattern("Idle CPU.* 1.00% +16.80%");
    assertThat(folder.resolve("report.html")).content().contains("replay in follow mode");
  }

  @Test
  void patchesKubernetesNamesAndNamesTheOthers() throws IOException {
    writeUsage("shop/web.v2/123", "../../outside");

    run("--method krr --patch ./patches");
    run("--method krr --patch ./patches");

    var yaml = new YAMLMapper();
    JsonNode component = yaml.readTree(folder.resolve("patches/shop/kustomization.yaml").toFile());
    assertThat(component.at("/patches/0/target/name").asText()).isEqualTo("web[.]v2");
    assertThat(yaml.readTree(component.at("/patches/0/patch").asText()).at("/spec/template/spec"))
        .isEqualTo(
            yaml.readTree(
                "containers: [{name: '123', resources: {requests: {cpu: 1000m, memory: 575Mi}}}]"));
    assertThat(err.toString()).contains("no patch for ../../outside");
  }

  @Test
  void patchesSetWhatChangesAndKeepWhatAnEarlierRunHasSet() throws IOException {
    String options = "--method krr --requests ./requests.csv --patch ./patches";
    String requests =
        "series,cpu_cores,memory_bytes\nshop/web/app,%s\nshop/db/app,%s\nfit/api/app,1,575Mi";
    Path file = folder.resolve("patches/shop/kustomization.yaml");
    writeUsage(WEB, "shop/db/app", "fit/api/app");

    write("requests.csv", requests.formatted("3,575Mi", "1,2Gi"));
    run(options);
    assertThat(file).content().contains("{cpu: \"1000m\"}", "{memory: \"575Mi\"}");
    assertThat(folder.resolve("patches/fit")).doesNotExist();

    // The patch of web was merged. This run does not read db.
    write("requests.csv", requests.formatted("1,575Mi", "1,2Gi").replace("shop/db", "shop/new"));
    writeUsage(WEB);
    run(options);
    assertThat(file).content().contains("{cpu: \"1000m\"}", "{memory: \"575Mi\"}");

    // That of db never arrived, and there is no advice for it now.
    write("requests.csv", requests.formatted("1,3Gi", "1,2Gi"));
    run(options);
    assertThat(file).content().contains("{cpu: \"1000m\", memory: \"575Mi\"}").doesNotContain("db");
  }

  @Test
  void aNameStaysTextInTheReportAndTheTerminal() throws IOException {
    writeUsage("a</script><!--\u001b[2J!");

    run("--report ./report.html");

    String page = Files.readString(folder.resolve("report.html"));
    String data = page.split("application/json\">", 2)[1].split("</script>", 2)[0];
    JsonNode chart =
        new ObjectMapper().readTree(data).get("charts").get("a</script><!--\u001b[2J!");
    assertThat(chart.at("/1/series/0/values")).extracting(JsonNode::asInt).containsOnly(500);
    assertThat(page).contains("\"charts.js\":\"data:").doesNotContain("src=\"", "href=\"");
    assertThat(out.toString()).contains("<!--?[2J");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mode eager                       | --mode
          --method paper                     | Add --replay
          --model guess                      | --model
          --metadata ./bad.csv               | bad.csv
          --replay --patch ./patches         | Leave out --replay
          --out ./usage.csv                  | it is also an input
          --out ./new/../usage.csv           | it is also an input
          --out ./shop                       | it is a folder
          --out ./usage.csv/advice.csv       | is no folder that you can write to
          --out ./same --report ./same       | named for two outputs
          --out ./a.csv --patch ./           | Trimtab did not write it
          --out ./a.csv --requests ./bad.csv | bad.csv, line 2: cpu_request_cores "-1" is negative
          """)
  void refusesWithExit2AndWritesNothing(String options, String message) throws IOException {
    writeUsage(WEB);
    write("bad.csv", "series,cpu_request_cores,memory_request_bytes\na,-1,1");
    Files.createDirectory(folder.resolve("shop"));
    write("shop/kustomization.yaml", "resources: []");
    List<Path> before = files();

    assertThat(exitCode(options)).isEqualTo(2);

    assertThat(err.toString()).contains(message).doesNotContain("Exception");
    assertThat(out.toString()).isEmpty();
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void readsASimulatedClusterFromTheServersSettingsAndWritesNoState() throws IOException {
    writeUsage(WEB, "bank/api/app");
    writeRequestsAndPrices();
    write(
        "settings.yml",
        """
        trimtab:
          prices.core-hour: ${NO_SUCH_VARIABLE:0.1}
          clusters.staging:
            type: simulated
            usage: ${trimtab.data}/../usage.csv
            requests: ${trimtab.data}/../requests.csv
        """);
    Path data = Files.createDirectory(folder.resolve("data"));
    String staging = "--cluster staging --settings ./settings.yml --data ./data --method krr";

    assertThat(rightsize(staging + " -n shop --out ./a.csv --patch ./patches --report ./a.html"))
        .as(err::toString)
        .isZero();
    assertThat(rightsize(staging + " --replay")).as(err::toString).isZero();

    assertThat(rightsize(staging + " -n shop -n b*,bnak")).as(err::toString).isZero();

    assertThat(lines("a.csv")).hasSize(2).last().asString().startsWith(WEB + ",1,602931200,3,");
    assertThat(out.toString())
        .contains("containers in staging", "146.00 USD a month", "Replayed 2 of", "Sized 2 of")
        .contains("requests of 1 container (", "Found no workload with namespace bnak.");
    assertThat(folder.resolve("patches/shop/kustomization.yaml")).content().contains("575Mi");
    assertThat(data).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --all                                         | give one source
          ./usage.csv --cluster a                       | give one source
          ./usage.csv -n shop                           | --namespace goes with --cluster or --prometheus
          --cluster a --context b                       | --context goes with --prometheus, not with --cluster
          --cluster a --requests ./usage.csv            | --requests goes with a usage file
          --cluster a --settings ./s.yml                | Use one of bare, nova, trace.
          --cluster a --settings ./typo.yml             | Unknown setting: trimtab.clusters.a.sped
          --cluster bare --settings ./s.yml             | Set trimtab.clusters.bare.prometheus.url
          --cluster nova --settings ./s.yml             | the cluster nova runs VMs, not containers
          --cluster trace --settings ./s.yml -n bank    | no workload in trace with namespace bank
          --cluster trace --settings ./s.yml -l app     | is not label=value
          --cluster a -l a=b -l c=d                     | --selector is given twice
          --cluster a --settings ./s.yml                | use --context a
          --prometheus http://p.invalid --cluster a     | use --context
          --prometheus prometheus.invalid:9090          | Add http://
          --prometheus ftp://p.invalid                  | --prometheus must be like http://
          --prometheus http://p.invalid --timeout 0     | --timeout must be from 1
          --prometheus http://a:s3cret@p.invalid        | must hold no login
          --prometheus http://p.invalid                 | no-kubeconfig
          --prometheus http://p.invalid -n Shop         | Shop
          --prometheus http://p.invalid --password-file ./gone | gone
          """)
  void refusesAClusterInOneMessage(String options, String message) throws IOException {
    writeUsage(WEB);
    write("typo.yml", "trimtab.clusters.a: {type: simulated, sped: 1}");
    write(
        "s.yml",
        """
        trimtab.data: '%1$s'
        trimtab.clusters:
          bare: {type: kubernetes, kubernetes.kubeconfig: '%1$s/no-kubeconfig'}
          nova:
            type: openstack
            openstack: {clouds-file: '%1$s/no-clouds', cloud: nova}
            power: {limit-watts: 800, meter: none}
          trace: {type: simulated, usage: '%1$s/usage.csv'}
        """
            .formatted(folder));
    String kubeconfig = options.startsWith("--prometheus") ? " --kubeconfig ./no-kubeconfig" : "";

    assertThat(rightsize(options + kubeconfig + " --out ./a.csv")).isEqualTo(2);

    assertThat(err.toString()).contains(message).doesNotContain("Exception", "s3cret");
    assertThat(out.toString()).isEmpty();
    assertThat(folder.resolve("a.csv")).doesNotExist();
  }

  private void writeUsage(String... names) throws IOException {
    var csv = new StringBuilder("series,timestamp,cpu_cores,memory_bytes\n");
    for (String name : names) {
      for (int i = 0; i < SAMPLES; i++) {
        csv.append(name).append(',').append(START.plusSeconds(300L * i)).append(",1,500Mi\n");
      }
    }
    write("usage.csv", csv.toString());
  }

  private void writeRequestsAndPrices() throws IOException {
    write("requests.csv", "series,cpu_cores,memory_bytes\n" + WEB + ",3,1599Mi\nshop/gone/app,1,1");
    write("prices.yml", "trimtab.prices: {core-hour: 0.1, currency: EUR}");
  }

  private void run(String options) {
    assertThat(exitCode(options)).as(err::toString).isZero();
  }

  private int exitCode(String options) {
    return rightsize("./usage.csv " + options);
  }

  /** A word that starts with "./" is a file in the test's folder. */
  private int rightsize(String options) {
    String[] args =
        Arrays.stream(("rightsize " + options).split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(out), new PrintWriter(err), args);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
