package dev.trimtab.connectors.store;

import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;

/** What the store must do on every database. */
abstract class StoreContract {
  /** A database with no tables of Trimtab's. */
  abstract DataSource emptyDatabase();

  @Nested
  class ForMeasurements extends MeasurementsContract {
    ForMeasurements() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForJournal extends JournalContract {
    ForJournal() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForJobs extends JobsContract {
    ForJobs() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForEpochs extends EpochsContract {
    ForEpochs() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForProjects extends ProjectsContract {
    ForProjects() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForNotices extends NoticesContract {
    ForNotices() {
      super(emptyDatabase());
    }
  }

  @Nested
  class ForPlans extends PlansContract {
    ForPlans() {
      super(emptyDatabase());
    }
  }
}
