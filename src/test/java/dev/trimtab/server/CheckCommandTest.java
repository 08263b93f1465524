package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @TempDir private Path folder;

  @Test
  void soundSettingsPassAndNothingIsCreated() throws IOException {
    Ran ran =
        check(
            """
            trimtab:
              clusters.lab.type: simulated
              notices.channels.ops.webhook: http://127.0.0.1:1/hunter2
              schedules.daily:
                {process: right-size-containers, cron: "0 6 * * *", variables: {cluster: lab}}
            """);

    assertThat(ran.succeeded())
        .containsPattern("simulator +lab +ok")
        .contains("first start", "channel ops")
        .doesNotContain("hunter2");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void everyMistakeIsListedOnce() throws IOException {
    Ran ran =
        check(
            """
            sever.port: 1
            server.port: eighty
            camunda.bpm.job-execution.max-wait: long
            trimtab:
              limits.max-actions: 0
              prices.core-huor: 1
              clusters:
                a: {type: simulatd}
                b: {type: simulated, usage: missing.csv}
              schedules.daily:
                {process: right-size-containers, cron: "0 6 * * *", variables: {cluster: b, mode: x}}
            """);

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out())
        .contains(
            "settings.yml: sever.",
            "server.port is wrong",
            "max-wait is wrong",
            "max-actions must be at least 1",
            "trimtab.prices.core-huor",
            "trimtab.clusters.a.type is wrong: use one of kubernetes, openstack, slurm, yarn,"
                + " simulated",
            "trimtab.clusters.b: missing.csv",
            "trimtab.schedules.daily: The variable 'mode'",
            "Problems in the settings: 8.");
  }

  @Test
  void anExistingDatabaseIsLeftAsItIs() throws IOException, SQLException {
    DriverManager.getConnection("jdbc:h2:file:" + folder.resolve("data/trimtab")).close();
    Path file = folder.resolve("data/trimtab.mv.db");
    byte[] before = Files.readAllBytes(file);

    assertThat(check("").succeeded()).containsPattern("database +- +ok +- +H2");
    assertThat(file).hasBinaryContent(before);
    assertThat(folder.resolve("data").toFile().list()).containsExactly("trimtab.mv.db");
  }

  @Test
  void aDatabaseThatFailsGivesNoSecretAway() throws IOException {
    Ran ran = check("spring.datasource.url: jdbc:nothing:trimtab?password=hunter2");

    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.out()).contains("FAILED", "No suitable driver").doesNotContain("hunter2");
  }

  @Test
  void aClusterWithoutALoginFailsAloneAndSaysWhy() throws IOException {
    Ran ran =
        check(
            """
            trimtab.clusters:
              lab: {type: simulated, workers: radio/calibrate/worker}
              prod: {type: kubernetes, kubernetes.kubeconfig: %s}
            """
                .formatted(folder.resolve("missing")));

    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.out())
        .containsPattern("simulator +lab +ok")
        .containsPattern("kubernetes +prod +FAILED .*missing does not exist")
        .containsPattern("metrics API +prod +FAILED");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void aScheduleOnAClusterThatRunsNothingOfItsKindIsAMistake() throws IOException {
    Ran ran =
        check(
            """
            trimtab.clusters:
              lab: {type: simulated}
              cloud:
                type: openstack
                openstack: {clouds-file: %s, cloud: lab}
                power: {limit-watts: 800, meter: none}
            trimtab.schedules.daily:
              {process: right-size-containers, cron: "0 6 * * *", variables: {cluster: cloud}}
            """
                .formatted(folder.resolve("missing")));

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out())
        .containsPattern("openstack +cloud +FAILED .*missing")
        .contains("no cluster 'cloud' that runs containers. Use one that does: lab.");
  }

  private Ran check(String yaml) throws IOException {
    Path settings = Files.writeString(folder.resolve("settings.yml"), yaml);
    return Ran.trimtab("check", "--settings=" + settings, "--data=" + folder.resolve("data"));
  }
}
