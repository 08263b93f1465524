package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.connectors.batch.JobOrder;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;

/** The settings file as the server reads it. */
class SettingsTest {
  @TempDir private Path folder;

  @Test
  void theShippedDefaultsAreThoseThatThePlannersAreMeasuredWith() throws IOException {
    TrimtabSettings shipped = read("");

    assertThat(shipped.limits()).isEqualTo(LimitPolicy.DEFAULT);
    assertThat(shipped.rightsizing()).isEqualTo(SizingPolicy.DEFAULT);
    assertThat(shipped.prices()).isEqualTo(Prices.NONE);
    assertThat(shipped.clusters()).isEmpty();
    assertThat(shipped.schedules()).isEmpty();
    assertThat(shipped.notices().channels()).isEmpty();
  }

  @Test
  void aFileOverridesOnlyWhatItNames() throws IOException {
    TrimtabSettings settings =
        read(
            """
            trimtab:
              limits: {max-actions: 7}
              schedules:
                daily: {process: right-size-containers, cron: "30 6 * * MON", zone: Asia/Tokyo}
            """);

    assertThat(settings.limits().maxActions()).isEqualTo(7);
    assertThat(settings.limits().coolDown()).isEqualTo(LimitPolicy.DEFAULT.coolDown());
    assertThat(
            settings
                .schedules()
                .get("daily")
                .toSchedule("daily")
                .next()
                .apply(Instant.parse("2026-10-24T00:00:00Z")))
        .isEqualTo("2026-10-25T21:30:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limits: {max-action: 7}                                          | Unknown setting: trimtab.limits.max-action
          limits: {max-actions: 0}                                         | max-actions must be at least 1
          apply: {watch: 30}                                               | watch must be a duration with its unit
          clusters: {a: {speed: 1}}                                        | A cluster needs a type
          clusters: {a: {type: simulated, windows: [{from: 22:00, to: x}]}}| from must be a time in quotes
          clusters: {a: {type: kubernetes, speed: 1}}                      | speed is a setting of the type simulated
          clusters: {a: {type: simulated, apply: {way: vpa}}}              | apply is a setting of the type kubernetes
          clusters: {a: {type: kubernetes, apply: {way: patch}}}           | use one of template, in-place, vpa, export
          clusters: {a: {type: kubernetes, kubernetes: {contxt: b}}}       | Unknown setting: trimtab.clusters.a.kubernetes.contxt
          clusters: {a: {type: kubernetes, prometheus: {tenant: b}}}       | The url of Prometheus
          clusters: {a: {type: kubernetes, owners: {shop: "b, c"}}}        | one group for each namespace
          clusters: {a.type: simulated, a.workers: x/y/z, b.type: kubernetes, b.workers: x/y/z} | these do: a, b
          schedules: {a: {process: p, cron: "0 0 30 2 *"}}                 | cron must have five fields
          limits: {max-actions: [                                          | line 1: this is not valid YAML
          """)
  void aMistakeIsNamed(String yaml, String message) {
    assertThatThrownBy(() -> read("trimtab: {" + yaml + "}"))
        .satisfies(failure -> assertThat(StartFailures.explain(failure, folder)).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          channels: {a: {webhook: "hooks.example.com/s3cr3t"}}           | channels.a is wrong: webhook must be an http
          channels: {a: {webhook: "https://h/s3cr3t x"}}                 | webhook must be an http
          channels: {a: {webhook: "https://u:s3cr3t@h/"}}                | no user name
          channels: {a: {webhook: "${TRIMTAB_UNSET}"}}                   | environment variable that is not set
          channels: {a: {webhok: "https://h/s3cr3t"}}                    | trimtab.notices.channels
          channels: {a: "https://h/s3cr3t"}                              | channels.a must be a section
          channels: {a: {events: [incident]}}                            | needs either a webhook
          channels: {a: {webhook: "https://h/s3cr3t", events: [waits]}}  | takes [plan-waiting
          channels: {a: {webhook: "https://h/s3cr3t", clusters: [prod]}} | names the cluster 'prod'
          channels: {a: {mail: ["https://h/s3cr3t"]}}                    | no mail address
          channels: {a: {mail: [ops@example.com]}}                       | needs smtp.host
          channels: {a: {mail-approvers: true, events: [incident]}}      | asks no group
          smtp: {host: h, from: t@example.com, password: s3cr3t}         | go together
          smtp: {host: h}                                                | from must give
          smtp: {from: t@example.com}                                    | host must name
          public-url: trimtab.example.com                                | public-url must be an http
          timeout: 5m                                                    | at most 30s
          """)
  void aMistakeInTheNoticesIsNamedWithoutASecret(String yaml, String message) {
    assertThatThrownBy(() -> read("trimtab: {notices: {" + yaml + "}}"))
        .satisfies(failure -> assertThat(StartFailures.explain(failure, folder)).contains(message))
        .satisfies(
            failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("s3cr3t"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POWER                                              | openstack is required
          LOGIN                                              | power is required
          LOGIN, power: {limit-watts: 800 W}                 | limit-watts is wrong: write a number
          LOGIN, power: {limit-watts: 800, at-once: all}     | at-once is wrong: write a whole number
          LOGIN, power: {limit-watts: 800, bmc.user: "${TRIMTAB_UNSET}"}         | variable TRIMTAB_UNSET is not set
          POWER, openstack: {auth-url: "http://k", application-credential-id: i, application-credential-secret: "${TRIMTAB_UNSET}"} | variable TRIMTAB_UNSET is not set
          LOGIN, POWER, apply: {way: vpa}                    | apply is a setting of the type kubernetes,
          LOGIN, POWER, workers: x/y/z                       | workers is a setting of the type kubernetes or simulated
          LOGIN, POWER, deploy-namespaces: [shop]            | deploy-namespaces is a setting of
          LOGIN, POWER, owners: {"[a/b]": c}                 | one group for each namespace or project
          LOGIN, POWER, templates.web: {flavor: f}           | a.templates.web is wrong: project is required
          LOGIN, POWER, templates.web: {WEB}                 | network is required
          LOGIN, POWER, templates.web: {WEB, network: n, zone: "z:h"}            | zone must be a zone's name alone
          LOGIN, POWER, templates.web: {WEB, network: none, security-groups: g}  | security-groups need a network
          LOGIN, POWER, templates.web: {WEB, network: n, host: h}    | Unknown setting: trimtab.clusters.a.templates.web.host
          """)
  void aMistakeInACloudIsNamed(String yaml, String message) {
    assertThatThrownBy(() -> cloud(yaml))
        .satisfies(failure -> assertThat(StartFailures.explain(failure, folder)).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: slurm                                    | slurm is required
          type: yarn                                     | yarn is required
          type: slurm, slurm.conf: c                     | needs output-folder
          type: yarn, yarn: {urls: "http://rm", user: u}, slurm: {conf: c, output-folder: /o} | slurm is a setting of the type slurm
          type: kubernetes, jobs.a.command: [x]          | jobs is a setting of the type slurm or yarn or simulated
          type: simulated, site: site.yml                | site is a setting of the type slurm or yarn
          type: simulated, jobs.9.command: [x]           | a name under jobs must be a letter
          type: simulated, node-weights.cpu: -1          | each weight must be 0 or more
          type: simulated, node-weights.gpu: 1           | Unknown setting: trimtab.clusters.a.node-weights.gpu
          """)
  void aMistakeInABatchClusterIsNamed(String yaml, String message) {
    assertThatThrownBy(() -> read("trimtab.clusters.a: {" + yaml + "}"))
        .satisfies(failure -> assertThat(StartFailures.explain(failure, folder)).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          processors: 2                                     | jobs.j is wrong: command must be a list of words
          command: "sleep 10"                               | command must be a list of words
          command: [x, {size}]                              | in quotes
          command: ["{p}"], parameters: [{name: p}]         | callers would choose what runs
          command: [x, "{sise}"]                            | command has {sise}, which is not
          command: [awk, "{print $1}"]                      | write {{ and }} for plain braces
          command: [x, "${TRIMTAB_UNSET}"]                  | TRIMTAB_UNSET
          command: [x], parameters: [{name: p}]             | but command has no {p}
          USES_P, parameters: [{name: p}, {name: p}]        | parameters has p twice
          USES_P, parameters: [{name: size}]                | {size} is built in
          USES_P, parameters: [{name: p, pattern: "("}]     | Unclosed group
          USES_P, parameters: [{name: p, default: ../up}]   | default must be letters
          command: [x], processors: 0                       | processors must be at least 1
          command: [x], mebibytes: 4G                       | mebibytes is wrong: write a whole number
          command: [x], time-limit: 3600                    | with its unit, got 3.6 s
          command: [x], queue: "a,b"                        | queue must name one
          command: [x], seconds-per-unit: 0                 | seconds-per-unit must be above 0
          command: [x], max-size: .nan                      | max-size must be above 0
          command: [x], max-urgency: -1                     | max-urgency must be 0 or more
          command: [x], scaling: {least: 1, most: 4}        | needs least, most and serial-share
          command: [x], scaling: {least: 1, most: 4, serial-share: 0}                   | scaling needs deferrable
          command: [x], deferrable: true, scaling: {least: 2, most: 4, serial-share: 0} | processors must be from
          """)
  void aMistakeInAJobIsNamed(String yaml, String message) {
    assertThatThrownBy(() -> job(yaml.replace("USES_P", "command: [x, \"{p}\"]")))
        .satisfies(failure -> assertThat(StartFailures.explain(failure, folder)).contains(message));
  }

  @Test
  void aJobHasCautiousDefaultsAndKeepsItsWords() throws IOException {
    JobTemplate job =
        job(
            "command: [cut, '-d,', '', '{{{inFile}}}', '{size}'], parameters: [{name: inFile,"
                + " default: a.csv}]");

    assertThat(job.deferrable()).isFalse();
    assertThat(job.maxUrgency()).isZero();
    assertThat(new JobOrder(job, 3, Map.of(), 0).toSubmission("k", 1, Optional.empty()).command())
        .containsExactly("cut", "-d,", "", "{a.csv}", "3");
  }

  @Test
  void userDataIsReadIfNovaWouldTakeIt() throws IOException {
    Path file = folder.resolve("init.yaml");
    ClusterSettings cloud =
        cloud("LOGIN, POWER, templates.web: {WEB, network: n, user-data-file: " + file + "}");
    String setting = "trimtab.clusters.a.templates.web.user-data-file";

    assertThatThrownBy(() -> cloud.toTemplates("a")).hasMessageContainingAll(setting, "no such");
    Files.write(file, new byte[] {0x1f, (byte) 0x8b});
    assertThatThrownBy(() -> cloud.toTemplates("a")).hasMessageContainingAll(setting, "UTF-8");
    Files.writeString(file, "#".repeat(49_150));
    assertThatThrownBy(() -> cloud.toTemplates("a")).hasMessageContainingAll(setting, "larger");
    Files.writeString(file, "password: s3cr3t");
    assertThat(cloud.toTemplates("a").get("web").userData()).contains("password: s3cr3t");
    assertThat(cloud.toTemplates("a").toString()).doesNotContain("s3cr3t");
  }

  @Test
  void aMisspeltSectionIsNamed() {
    assertThatThrownBy(() -> read("trimtb: {limits: {max-actions: 7}}"))
        .hasMessageContaining("Unknown setting in settings.yml: trimtb.");
  }

  private ClusterSettings cloud(String parts) throws IOException {
    String yaml =
        parts
            .replace("LOGIN", "openstack: {clouds-file: clouds.yaml, cloud: lab}")
            .replace("POWER", "power: {limit-watts: 800, meter: none}")
            .replace("WEB", "project: p, flavor: f, image: i");
    return read("trimtab.clusters.a: {type: openstack, " + yaml + "}").clusters().get("a");
  }

  private JobTemplate job(String parts) throws IOException {
    return read("trimtab.clusters.a: {type: simulated, jobs.j: {" + parts + "}}")
        .clusters()
        .get("a")
        .toJobs(Map.of())
        .get("j");
  }

  private TrimtabSettings read(String yaml) throws IOException {
    ServerOptions options = new ServerOptions();
    options.settings = Optional.of(Files.writeString(folder.resolve("settings.yml"), yaml));
    return Binder.get(new ServerSettings(options).toEnvironment())
        .bind(
            "trimtab",
            Bindable.of(TrimtabSettings.class),
            new NoUnboundElementsBindHandler(
                BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
        .get();
  }
}
