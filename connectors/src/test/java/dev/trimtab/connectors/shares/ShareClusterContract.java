package dev.trimtab.connectors.shares;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What every cluster that offers shares does alike. */
public abstract class ShareClusterContract {
  protected static final Resources QUOTA = new Resources(1500, 2 * Resources.GIB);

  protected final String project = UUID.randomUUID().toString();
  protected final String namespace = "project-" + project.substring(0, 8);

  protected abstract ShareCluster cluster();

  /** Someone else makes {@link #namespace}, with no quota. */
  protected abstract void makeOutside(Optional<String> labelledFor);

  /** Pods in {@link #namespace} come to request half of {@link #QUOTA}. */
  protected abstract void useHalf();

  protected abstract void eventually(BooleanSupplier holds);

  /** Sets the quota, and waits until it is enforced. */
  protected void allot(Resources quota) {
    assertThat(cluster().allot(namespace, project, quota)).isTrue();
    eventually(() -> found().enforced());
  }

  protected Allotment found() {
    return cluster().find(namespace).orElseThrow();
  }

  @Test
  void aGrantMakesTheNamespaceAndItsQuota() {
    assertThat(cluster().find(namespace)).isEmpty();

    allot(QUOTA);

    assertThat(found())
        .isEqualTo(
            new Allotment(
                namespace, Optional.of(project), Optional.of(QUOTA), true, Resources.NONE));
    assertThat(cluster().list()).contains(found());
  }

  @Test
  void aRepeatedGrantChangesNothing() {
    allot(QUOTA);
    Allotment first = found();

    allot(QUOTA);

    assertThat(cluster().list()).containsOnlyOnce(first);
  }

  @Test
  void aGrantThatStoppedAfterTheNamespaceIsCompleted() {
    makeOutside(Optional.of(project));
    assertThat(found().quota()).isEmpty();
    assertThat(cluster().list()).contains(found());

    allot(QUOTA);

    assertThat(found().quota()).contains(QUOTA);
  }

  @Test
  void aWithdrawalKeepsAQuotaOfNothingAndCanBeTakenBack() {
    allot(QUOTA);

    allot(Resources.NONE);
    assertThat(found().quota()).contains(Resources.NONE);

    allot(QUOTA);
    assertThat(found().quota()).contains(QUOTA);
  }

  @Test
  void someoneElsesNamespaceIsNeitherAdoptedNorListed() {
    makeOutside(Optional.empty());

    assertThat(cluster().allot(namespace, project, QUOTA)).isFalse();

    assertThat(found())
        .isEqualTo(
            new Allotment(namespace, Optional.empty(), Optional.empty(), false, Resources.NONE));
    assertThat(cluster().list()).extracting(Allotment::namespace).doesNotContain(namespace);
  }

  @Test
  void anotherProjectCannotChangeIt() {
    allot(QUOTA);

    assertThat(cluster().allot(namespace, "another", Resources.NONE)).isFalse();

    assertThat(found().quota()).contains(QUOTA);
  }

  @Test
  void itTellsWhatPodsRequest() {
    allot(QUOTA);

    useHalf();

    eventually(() -> !found().requested().equals(Resources.NONE));
    assertThat(found().requested()).isEqualTo(new Resources(750, Resources.GIB));
  }

  @Test
  void quotasTakeNothingFromItsCapacity() {
    Resources capacity = cluster().capacity();

    allot(QUOTA);

    assertThat(cluster().capacity()).isEqualTo(capacity);
    assertThat(capacity.cores()).isGreaterThan(1);
    assertThat(capacity.memoryBytes()).isGreaterThan(Resources.GIB);
  }
}
