package dev.trimtab.server;

import static dev.trimtab.connectors.kubernetes.ApiResource.NAMESPACES;
import static dev.trimtab.connectors.kubernetes.ApiResource.PODS;
import static dev.trimtab.connectors.kubernetes.ApiResource.QUOTAS;
import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.kubernetes.shares.KubernetesShares;
import dev.trimtab.connectors.kubernetes.shares.SharesProbe;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.shares.ShareClusterContract;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shares on a real API server, with only the rights of examples/kubernetes/shares. */
@Tag("server")
class KubernetesSharesTest extends ShareClusterContract {
  private static final ApiResource CONFIG_MAPS = ApiResource.of("", "v1", "configmaps");

  private final KubernetesApi admin = new RealKubernetes().api();
  private final KubernetesApi shipped = account("shares");

  @BeforeEach
  void awaitTheRole() {
    eventually(() -> probe(shipped).healthy());
  }

  @AfterEach
  void removeTheNamespace() {
    admin.get(NAMESPACES, "", namespace).ifPresent(made -> admin.delete(NAMESPACES, made));
  }

  @Override
  protected ShareCluster cluster() {
    return new KubernetesShares(shipped);
  }

  @Override
  protected void makeOutside(Optional<String> labelledFor) {
    ObjectNode made = json("{metadata: {name: '%s'}}", namespace);
    labelledFor.ifPresent(id -> made.withObject("/metadata/labels").put("trimtab.dev/project", id));
    admin.create(NAMESPACES, "", made);
  }

  @Override
  protected void useHalf() {
    run("half", "resources: {limits: {cpu: '750m', memory: '1Gi'}}");
  }

  @Override
  protected void eventually(BooleanSupplier holds) {
    RealKubernetes.await("the cluster to catch up", holds);
  }

  @Test
  void aPodOverTheQuotaIsRefused() {
    allot(QUOTA);
    useHalf();

    assertThatThrownBy(() -> run("large", "resources: {limits: {cpu: '1', memory: '1Gi'}}"))
        .hasMessageContaining("exceeded quota: trimtab-share");
  }

  @Test
  void aSmallRequestDoesNotGetALargeOrEndlessLimitPastIt() {
    allot(QUOTA);

    assertThatThrownBy(
            () -> run("greedy", "resources: {requests: {cpu: '1m'}, limits: {cpu: '8'}}"))
        .hasMessageContaining("exceeded quota: trimtab-share");
    assertThatThrownBy(() -> run("endless", "resources: {limits: {cpu: '0'}}"))
        .hasMessageContaining("minimum cpu usage per Container is 1m");
  }

  @Test
  void aPodWithoutASizeGetsOneAndALargerRequestNeedsItsLimit() {
    allot(QUOTA);

    assertThat(run("plain", "resources: {}").at("/spec/containers/0/resources/requests"))
        .isEqualTo(json("{cpu: '250m', memory: '256Mi'}"));
    assertThatThrownBy(() -> run("unlimited", "resources: {requests: {cpu: '1'}}"))
        .hasMessageContaining("must be less than or equal to cpu limit");
  }

  @Test
  void aPodBelowTheBaselineStandardIsRefused() {
    allot(QUOTA);

    assertThatThrownBy(() -> run("router", "securityContext: {capabilities: {add: ['NET_ADMIN']}}"))
        .hasMessageContaining("violates PodSecurity \"baseline");
  }

  @Test
  void afterAWithdrawalNoPodStartsAndWhatWasThereRemains() {
    allot(QUOTA);
    useHalf();
    admin.create(CONFIG_MAPS, namespace, json("{metadata: {name: 'results'}}"));

    allot(Resources.NONE);

    assertThatThrownBy(() -> run("late", "resources: {}")).hasMessageContaining("exceeded quota");
    assertThat(admin.get(PODS, namespace, "half").orElseThrow().toString())
        .doesNotContain("deletionTimestamp");
    assertThat(admin.get(CONFIG_MAPS, namespace, "results")).isPresent();

    allot(QUOTA);

    assertThat(run("late", "resources: {}").at("/metadata/uid").asText()).isNotEmpty();
  }

  @Test
  void theRoleDeletesNothingAndChangesNoOtherQuota() {
    assertThat(new Right("delete", NAMESPACES).isGranted(shipped, "")).isFalse();
    assertThat(new Right("patch", NAMESPACES).isGranted(shipped, "")).isFalse();
    assertThat(new Right("delete", QUOTAS).isGranted(shipped, "", "trimtab-share")).isFalse();
    assertThat(new Right("patch", QUOTAS).isGranted(shipped, "default", "compute")).isFalse();
  }

  @Test
  void theProbeNamesTheRightsThatAreMissing() {
    assertThat(probe(account("read-only")).detail())
        .startsWith(
            "To grant shares, Trimtab lacks: create namespaces, create limitranges, create"
                + " resourcequotas, get resourcequotas, patch resourcequotas.");
  }

  private JsonNode run(String name, String container) {
    return admin.create(
        PODS,
        namespace,
        json(
            "{metadata: {name: '%s'}, spec: {containers: [{name: 'app', image: 'app', %s}]}}",
            name, container));
  }

  private static Reading probe(KubernetesApi api) {
    return new SharesProbe(api, InstantSource.system()).look();
  }

  private static KubernetesApi account(String variant) {
    return new KubernetesApi(
        new KubernetesSettings(
            ShippedAccount.of(variant).kubeconfig().toString(), null, null, null));
  }
}
