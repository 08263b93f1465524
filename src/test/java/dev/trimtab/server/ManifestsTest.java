package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.AccessProbe;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings.Mode;
import dev.trimtab.connectors.kubernetes.apply.Rights;
import dev.trimtab.connectors.kubernetes.steering.SteeringProbe;
import dev.trimtab.connectors.kubernetes.steering.SteeringRights;
import dev.trimtab.connectors.probes.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** examples/kubernetes, as a real API server reads it. */
@Tag("server")
class ManifestsTest {
  private static final ApiResource RULES =
      ApiResource.of("authorization.k8s.io", "v1", "selfsubjectrulesreviews");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          read-only | EXPORT   | ''
          in-place  | IN_PLACE | patch pods/resize
          vpa       | VPA      | patch verticalpodautoscalers.autoscaling.k8s.io/status
          template  | TEMPLATE | create pods/eviction, patch cronjobs.batch, patch daemonsets.apps, patch deployments.apps, patch statefulsets.apps
          """)
  void anAccountHasTheRightsOfItsWayAndNoOther(String variant, Mode way, String writes) {
    List<String> granted = granted(api(variant, List.of()), "default");

    assertThat(granted)
        .noneMatch(right -> right.matches(".*(secrets|configmaps|delete|\\*).*"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Rights.of(way).stream(), Stream.of(Rights.SAMPLING))
                .map(Right::toString)
                .toList());
    assertThat(
            String.join(
                ", ",
                granted.stream()
                    .filter(right -> !right.matches("(get|list) .*"))
                    .sorted()
                    .toList()))
        .isEqualTo(writes);
  }

  @ParameterizedTest
  @CsvSource({"read-only, EXPORT", "template, TEMPLATE", "in-place, IN_PLACE", "vpa, VPA"})
  void theSettingsAreSoundAndNameTheWay(String variant, Mode way, @TempDir Path folder)
      throws IOException {
    JsonNode data =
        Kubectl.get(ShippedAccount.of(variant).namespace(), "configmaps")
            .findParent("settings.yml");
    ServerOptions options = new ServerOptions();
    options.settings =
        Optional.of(
            Files.writeString(
                folder.resolve("settings.yml"),
                data.get("settings.yml")
                    .asText()
                    .replace("${APPLY_WAY}", data.get("way").asText())));

    BoundSettings bound = new BoundSettings(new ServerSettings(options).toEnvironment());

    assertThat(bound.problems()).isEmpty();
    assertThat(bound.trimtab().orElseThrow().clusters().get("local").apply().way()).isEqualTo(way);
  }

  @Test
  void thePlacementAccountWritesPodsOnlyWhereARoleIsBound() {
    ShippedAccount account = ShippedAccount.of("placement");
    KubernetesApi api = api("placement", List.of());
    try (RealKubernetes cluster = new RealKubernetes()) {
      String moving = cluster.namespace("moving");
      String deploying = cluster.namespace("deploying");
      account.bind("trimtab-move", moving);
      account.bind("trimtab-deploy", deploying);

      await()
          .untilAsserted(
              () -> {
                assertThat(granted(api, "default")).hasSameElementsAs(placing(List.of()));
                assertThat(granted(api, moving)).hasSameElementsAs(placing(SteeringRights.TO_MOVE));
                assertThat(granted(api, deploying))
                    .hasSameElementsAs(placing(SteeringRights.TO_DEPLOY));
              });
      assertThat(new SteeringProbe(api, List.of(moving), InstantSource.system()).look().detail())
          .startsWith("To deploy, Trimtab lacks: create deployments.apps in " + moving);
    }
  }

  @Test
  void thePodIsAdmittedUnderTheRestrictedStandard() {
    String namespace = ShippedAccount.of("read-only").namespace();

    assertThat(Kubectl.get(namespace, "namespace/" + namespace).at("/metadata/labels").toString())
        .contains("\"pod-security.kubernetes.io/enforce\":\"restricted\"");
    JsonNode pods =
        await().until(() -> Kubectl.get(namespace, "pods").get("items"), items -> !items.isEmpty());
    assertThat(pods.at("/0/spec/containers/0/securityContext/readOnlyRootFilesystem").asBoolean())
        .isTrue();
  }

  @Test
  void theProbeNamesWhatAWayLacks() {
    Reading reading = probe(api("read-only", List.of()), Mode.IN_PLACE);

    assertThat(reading.healthy()).isFalse();
    assertThat(reading.detail()).contains("Trimtab lacks: patch pods/resize. ");
  }

  @Test
  void aRoleInEachNamedNamespaceIsEnough() {
    String own = ShippedAccount.of("read-only").namespace();
    Kubectl.run("create", "namespace", own + "-shop");
    Kubectl.run(
        "create", "role", "resize", "-n", own + "-shop", "--verb=patch", "--resource=pods/resize");
    Kubectl.run(
        "create",
        "rolebinding",
        "resize",
        "-n",
        own + "-shop",
        "--role=resize",
        "--group=system:serviceaccounts:" + own);

    assertThat(probe(api("read-only", List.of(own + "-shop")), Mode.IN_PLACE).healthy()).isTrue();
    assertThat(probe(api("read-only", List.of(own + "-shop", "default")), Mode.IN_PLACE).detail())
        .contains("lacks: patch pods/resize in default. ");
  }

  private static List<String> placing(List<Right> local) {
    return Stream.of(
            Rights.of(Mode.EXPORT), List.of(Rights.SAMPLING), SteeringRights.IN_THE_CLUSTER, local)
        .flatMap(rights -> rights.stream().map(Right::toString))
        .toList();
  }

  private static Reading probe(KubernetesApi api, Mode way) {
    return new AccessProbe(api, Rights.of(way), "the way", InstantSource.system()).look();
  }

  private static KubernetesApi api(String variant, List<String> namespaces) {
    return new KubernetesApi(
        new KubernetesSettings(
            ShippedAccount.of(variant).kubeconfig().toString(), null, namespaces, null));
  }

  /** Without the questions about itself that every account may ask. */
  private static List<String> granted(KubernetesApi api, String namespace) {
    JsonNode question = Manifest.json("{spec: {namespace: '%s'}}", namespace);
    List<String> granted = new ArrayList<>();
    for (JsonNode rule : api.create(RULES, "", question).at("/status/resourceRules")) {
      for (JsonNode group : rule.get("apiGroups")) {
        for (JsonNode resource : rule.get("resources")) {
          String[] parts = (resource.asText() + "/").split("/", -1);
          ApiResource named = new ApiResource(group.asText(), "", parts[0], parts[1]);
          rule.get("verbs")
              .forEach(verb -> granted.add(new Right(verb.asText(), named).toString()));
        }
      }
    }
    return granted.stream().filter(right -> !right.startsWith("create selfsubject")).toList();
  }
}
