package dev.trimtab.delegates.engine.settings;

import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescope;
import dev.trimtab.delegates.kinds.jobs.DispatchPolicy;
import dev.trimtab.delegates.kinds.placement.PlacementPolicy;
import dev.trimtab.delegates.kinds.vms.migrating.MigrationPolicy;
import dev.trimtab.delegates.loop.ApplyPolicy;
import dev.trimtab.delegates.loop.ApprovalPolicy;
import dev.trimtab.delegates.loop.Owners;
import dev.trimtab.delegates.loop.RetentionPolicy;
import dev.trimtab.delegates.models.TrainingPolicy;
import dev.trimtab.delegates.projects.ProjectPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings. A misspelt one stops the start, so that a limit is never silently missing. */
@ConfigurationProperties(prefix = "trimtab", ignoreUnknownFields = false)
public record TrimtabSettings(
    String data,
    @DefaultValue Map<String, ClusterSettings> clusters,
    @DefaultValue Map<String, ScheduleSettings> schedules,
    LimitPolicy limits,
    ApprovalPolicy approval,
    ApplyPolicy apply,
    RetentionPolicy retention,
    TrainingPolicy training,
    SizingPolicy rightsizing,
    PlacementPolicy placement,
    MigrationPolicy migration,
    DispatchPolicy dispatch,
    Prices prices,
    Map<String, Telescope> telescopes,
    QualityPolicy calibration,
    @DefaultValue ObservationSettings observations,
    @DefaultValue Map<String, WatchSettings> watches,
    WorkerSettings worker,
    ProjectPolicy projects,
    NoticeSettings notices) {

  public TrimtabSettings {
    // There is one queue, so there is one pool.
    List<String> withWorkers =
        clusters.entrySet().stream()
            .filter(cluster -> cluster.getValue().workers() != null)
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    if (withWorkers.size() > 1) {
      throw new IllegalArgumentException(
          "only one of the clusters may name workers, but these do: "
              + String.join(", ", withWorkers));
    }
    for (Map.Entry<String, WatchSettings> watch : watches.entrySet()) {
      if (!observations.inputs().containsKey(watch.getValue().root())) {
        throw new IllegalArgumentException(
            "watches.%s.folder must begin with a name under trimtab.observations.inputs"
                .formatted(watch.getKey()));
      }
    }
    for (Map.Entry<String, ChannelSettings> channel : notices.channels().entrySet()) {
      for (String cluster : channel.getValue().clusters()) {
        if (!clusters.containsKey(cluster)) {
          throw new IllegalArgumentException(
              "notices.channels.%s names the cluster '%s', which is not under trimtab.clusters"
                  .formatted(channel.getKey(), cluster));
        }
      }
    }
  }

  public Owners owners() {
    return new Owners(
        clusters.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, cluster -> cluster.getValue().owners())));
  }

  public Path dataFolder() {
    return Path.of(data);
  }
}
