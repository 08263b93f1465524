package dev.trimtab.delegates.engine.projects;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.kinds.shares.ShareBook;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectGrant;
import java.util.Optional;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The stored projects, for the plans that change their shares. */
public final class StoredShareBook implements ShareBook {
  private final Stores stores;

  StoredShareBook(Stores stores) {
    this.stores = stores;
  }

  @Override
  public Optional<Project> find(String projectId) {
    return store().projects().find(projectId);
  }

  @Override
  public void granted(String projectId, String namespace, Share granted) {
    grant(projectId).granted(namespace, granted);
  }

  @Override
  public void withdrawn(String projectId) {
    grant(projectId).withdrawn();
  }

  @Override
  public void used(String projectId, Share used) {
    grant(projectId).used(used);
  }

  private ProjectGrant grant(String projectId) {
    return new ProjectGrant(
        new ProjectFile(store(), () -> ClockUtil.getCurrentTime().toInstant(), projectId));
  }

  private Store store() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        ? stores.joining()
        : stores.independent();
  }
}
