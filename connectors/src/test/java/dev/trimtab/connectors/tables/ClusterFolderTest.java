package dev.trimtab.connectors.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterFolderTest {
  @TempDir Path folder;

  @BeforeEach
  void writeCluster() throws IOException {
    write("hosts", "host,zone,cpu,memory/h1,east,0.3,64/h2,west,8,64");
    write(
        "containers",
        "container,app,service,cpu,memory,host/w1,shop,web,0.1,1,h1/w2,shop,web,0.2,1,/"
            + "w3,shop,web,0.125,1,<none>/d1,shop,db,1,2,h2");
  }

  @Test
  void keepsEveryDecimalAndAddsOnlyTheUsualConflict() {
    Cluster cluster = read();

    assertThat(cluster.resources())
        .containsExactly(new Resource("cpu", "", 1000, true), new Resource("memory", "", 1, true));
    assertThat(cluster.hosts().capacity()).isDeepEqualTo(new long[][] {{300, 64}, {8000, 64}});
    assertThat(cluster.containers().demand())
        .isDeepEqualTo(new long[][] {{100, 1}, {200, 1}, {125, 1}, {1000, 2}});
    assertThat(cluster.containers().host()).containsExactly(0, -1, -1, 1);
    assertThat(cluster.services().app()).containsExactly(0, 0);
    assertThat(cluster.rules()).hasSize(1);
    assertThat(rules(Rule.Conflict.class).get(0).most()).containsExactly(2, 1);
  }

  @Test
  void whatIsTooFineForASumRoundsToTheSafeSide() throws IOException {
    write("hosts", "host,cpu/h1,1000000.0000000009");
    write("containers", "container,cpu,host/c,0.0000000001,");

    assertThat(read().hosts().capacity()[0]).containsExactly(1_000_000_000_000_000L);
    assertThat(read().containers().demand()[0]).containsExactly(1);
  }

  @Test
  void hugeAmountsGetCoarseGrainsSoThatSumsFit() throws IOException {
    write("hosts", "host,disk" + rows(20, "/h%d,1E"));
    write("containers", "container,disk,host/c,1001,");

    assertThat(read().hosts().capacity()[0]).containsExactly(1_000_000_000_000_000L);
    assertThat(read().containers().demand()[0]).containsExactly(2);
  }

  @Test
  void everySharedColumnOfAmountsIsAResourceInAnyOrderAndLayout() throws IOException {
    write("hosts", "Our hosts//id;GPU;Node;Notes;Memory;CPU/1;2;h1;old;1Gi;1,5");
    write("containers", "id,pod,notes,cpu,iops,gpu,memory,pinned,host/7,p,x,250m,9,1,1Ki,Yes,h1");

    ClusterFolder read = ClusterFolder.read(folder);

    assertThat(read.cluster().hosts().capacity()[0]).containsExactly(150, 1 << 30, 2);
    assertThat(read.cluster().containers().demand()[0]).containsExactly(25, 1024, 1);
    assertThat(read.cluster().containers().pinned().get(0)).isTrue();
    assertThat(read.cluster().services().names()).containsExactly("p");
    assertThat(read.notes()).singleElement().asString().contains("\"iops\"");
  }

  @Test
  void aLaterRowShowsThatAPointMarksDecimals() throws IOException {
    write("hosts", "host;cpu;memory/h1;1.125;64/h2;0.5;64");

    assertThat(read().hosts().capacity()).isDeepEqualTo(new long[][] {{1125, 64}, {500, 64}});
  }

  @Test
  void readsGzippedPairsAndSaysWhichNameNoService() throws IOException {
    write("traffic", "service_a,service_b,weight/web,db,0.5/web,web,9/web,gone,1");
    Path zipped = folder.resolve("interference.csv.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write("service_a,service_b,limit\ndb,web,0".getBytes(UTF_8));
    }

    assertThat(read().services().traffic()).containsExactly(new Services.Flow(0, 1, 0.5));
    assertThat(rules(Rule.Interference.class).get(0).limits())
        .containsExactly(new Rule.Limit(1, 0, 0));
    assertThat(ClusterFolder.read(folder).notes()).singleElement().asString().contains("line 4");

    write("interference", "service_a,service_b,limit");
    assertThatThrownBy(this::read).hasMessageContaining("Keep one");
  }

  @Test
  void readsSpreadAndCoLocation() throws IOException {
    write("spread", "app,service,over,least/shop,,hosts,2/,web,zone,2");
    write("Co-location", "service_a,service_b,within/web,db,zone");

    List<Rule.Spread> spreads = rules(Rule.Spread.class);
    assertThat(spreads).extracting(rule -> rule.topology().name()).containsExactly("host", "zone");
    assertThat(spreads.get(0).groupOf()).containsExactly(0, 0);
    assertThat(spreads.get(0).least()).containsExactly(2);
    assertThat(spreads.get(1).groupOf()).containsExactly(0, 1);
    assertThat(spreads.get(1).least()).containsExactly(2, 0);
    Rule.CoLocation together = rules(Rule.CoLocation.class).get(0);
    assertThat(together.topology().domainNames()).containsExactly("east", "west");
    assertThat(together.needs().get(0).service()).isZero();
    assertThat(together.needs().get(0).anyOf()).containsExactly(1);

    write("hosts", "host,zone,cpu,memory/h1,east,1,1/h2,,1,1");
    assertThatThrownBy(this::read).hasMessageContaining("needs a zone for every host");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hosts | host,cpu,memory | hosts.csv: it lists no host
          hosts | host,cpu/h1,1 | hosts.csv, line 1: the header lacks memory
          hosts | host,cpu,memory/h1,1,1/h1,1,1 | line 3: host "h1" is on an earlier row
          hosts | host,cpu,memory/h1,1,1/h2,1,1/Total,2,2 | line 4: host "Total" looks like a row of totals
          hosts | host;cpu;memory/h1;1;2.000/h2;1;512 | line 2: memory "2.000" is ambiguous
          hosts | host,cpu,memory/h1,,1 | line 2: cpu gives no amount
          hosts | host,cpu,memory/h1,-1,1 | line 2: cpu "-1" is negative
          containers | container,weight,host/c,1, | line 1: it shares 0 resource columns
          containers | container,cpu,host/c,1,h9 | line 2: host "h9" is not in hosts.csv
          containers | container,cpu,host/c,1,/c,1, | line 3: container "c" is on an earlier row
          containers | container,cpu,host,pinned/c,1,h1,perhaps | "perhaps" is neither yes nor no
          containers | container,app,service,cpu,host/c,a,s,1,/d,b,s,1, | line 3: an earlier row has this service
          traffic | service_a,service_b,weight/web,db, | traffic.csv, line 2: weight gives no amount
          interference | service_a,service_b,limit/web,db,0.5 | line 2: limit "0.5" is no count
          spread | service,over,least/wbe,zone,2 | line 2: service "wbe" is not in containers.csv
          spread | service,over,least/web,rack,2 | Write host or zone
          spread | service,over,least/web,zone,3 | least "3" is more than the 2
          spread | app,service,over,least/shop,web,zone,2 | Fill one of the two
          colocation | service_a,service_b/web,bd | line 2: service_b "bd" is not in containers.csv
          """)
  void namesTheFileTheLineAndTheFault(String table, String text, String message)
      throws IOException {
    write(table, text);

    assertThatThrownBy(this::read)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesMoreHostsThanTheLimit() throws IOException {
    write("hosts", "host,cpu,memory" + rows(100_001, "/h%d,1,1"));

    assertThatThrownBy(this::read)
        .hasMessageContaining("line 100002: a cluster may have 100000 hosts");
  }

  @Test
  void saysWhatAFolderNeeds() throws IOException {
    assertThatThrownBy(() -> ClusterFolder.read(folder.resolve("hosts.csv")))
        .hasMessageContaining("it is a file");
    Files.delete(folder.resolve("hosts.csv"));
    assertThatThrownBy(this::read).hasMessageContaining("it has no hosts.csv");
  }

  private Cluster read() {
    return ClusterFolder.read(folder).cluster();
  }

  private <T extends Rule> List<T> rules(Class<T> kind) {
    return read().rules().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static String rows(int count, String row) {
    return IntStream.range(0, count).mapToObj(n -> row.replace("%d", "" + n)).collect(joining());
  }

  /** A slash ends a line. */
  private void write(String table, String text) throws IOException {
    Files.writeString(folder.resolve(table + ".csv"), text.replace('/', '\n'));
  }
}
