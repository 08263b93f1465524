package dev.trimtab.delegates.engine.runs;

import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.notices.NoticePolicy;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.watching.Watch;
import dev.trimtab.delegates.watching.Watcher;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** The watched folders of the settings. Building it needs no engine. */
public final class FolderWatches implements ProbeSource {
  private final Preprocessing preprocessing;
  private final List<Watcher> watchers;

  FolderWatches(Preprocessing preprocessing, TrimtabSettings settings) {
    this.preprocessing = preprocessing;
    this.watchers =
        settings.watches().entrySet().stream()
            .map(
                entry ->
                    new Watcher(
                        entry.getValue().toWatch(entry.getKey()),
                        preprocessing.observatory(),
                        preprocessing.loop().store(),
                        InstantSource.system()))
            .toList();
  }

  @Override
  public List<Probe> probes() {
    return watchers.stream()
        .map(
            watcher ->
                new Probe(Optional.empty(), "watch " + watcher.watch().name(), () -> look(watcher)))
        .toList();
  }

  List<Watcher> watchers() {
    return watchers;
  }

  /** Says before the first file comes whether its run would be refused. */
  private Reading look(Watcher watcher) {
    Watch watch = watcher.watch();
    Options variables = watch.variablesFor(watch.folder().toString());
    try {
      preprocessing.loop().notices().webhookIn(variables);
      preprocessing.check(NoticePolicy.withoutWebhook(variables));
      return watcher.probe();
    } catch (Refusal refusal) {
      return Reading.down(String.valueOf(refusal.getMessage()));
    }
  }
}
