package dev.trimtab.connectors.kubernetes.steering;

import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.PodClusterContract;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

@Tag("server")
class KubernetesPodsContractTest extends PodClusterContract {
  private final RealKubernetes kubernetes = new RealKubernetes();
  private final String namespace = kubernetes.namespace("contract");

  @AfterEach
  void cleanUp() {
    kubernetes.close();
  }

  @Override
  protected PodCluster cluster() {
    return new KubernetesPods(kubernetes.api(), Timing.USUAL);
  }

  @Override
  protected String namespace() {
    return namespace;
  }

  @Override
  protected void letTimePass() {
    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
  }
}
