package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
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
