package dev.trimtab.delegates.kinds.green;

import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Recorder;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** The ledger's lines for what is written to a cluster between an epoch's actions and its end. */
record EpochLog(Store store, InstantSource wall, String cluster, Optional<String> planId) {
  void add(String event, String target, String detail) {
    store.run(
        () ->
            store
                .ledger()
                .add(
                    new LedgerEntry(
                        wall.instant(),
                        Recorder.TRIMTAB,
                        event,
                        Optional.of(cluster),
                        planId,
                        Optional.of(target),
                        detail,
                        List.of(),
                        List.of())));
  }

  /** Makes a write to the batch system, and records it or its refusal, which stops no other. */
  void write(String event, String target, String detail, Runnable call) {
    try {
      call.run();
      add(event, target, detail);
    } catch (BatchRefusal refusal) {
      add("write-refused", target, String.valueOf(refusal.getMessage()));
    }
  }
}
