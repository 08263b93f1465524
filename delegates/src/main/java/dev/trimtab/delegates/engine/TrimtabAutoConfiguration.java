package dev.trimtab.delegates.engine;

import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.delegates.engine.api.ApiConfiguration;
import dev.trimtab.delegates.engine.cockpit.CockpitConfiguration;
import dev.trimtab.delegates.engine.monitoring.MonitoringConfiguration;
import dev.trimtab.delegates.engine.notices.NoticeConfiguration;
import dev.trimtab.delegates.engine.runs.FolderWatches;
import dev.trimtab.delegates.engine.runs.Housekeeping;
import dev.trimtab.delegates.engine.runs.JobDispatchers;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.ScheduledHistory;
import dev.trimtab.delegates.engine.security.ApprovingGroups;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Grants;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.engine.steps.ApplySteps;
import dev.trimtab.delegates.engine.steps.ApprovalSteps;
import dev.trimtab.delegates.engine.steps.EpochSteps;
import dev.trimtab.delegates.engine.steps.JobLocks;
import dev.trimtab.delegates.engine.steps.JobSteps;
import dev.trimtab.delegates.engine.steps.MisshapenBodies;
import dev.trimtab.delegates.engine.steps.ObservationSteps;
import dev.trimtab.delegates.engine.steps.PlanningSteps;
import dev.trimtab.delegates.engine.steps.ProjectSteps;
import dev.trimtab.delegates.engine.steps.RunIntake;
import dev.trimtab.delegates.engine.steps.ShareSteps;
import dev.trimtab.delegates.engine.steps.StandingSteps;
import dev.trimtab.delegates.engine.steps.TrainingSteps;
import dev.trimtab.delegates.engine.worker.embedded.EmbeddedWorker;
import dev.trimtab.delegates.engine.worker.embedded.EngineQueues;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.placement.Deploying;
import dev.trimtab.delegates.kinds.placement.Reassigning;
import dev.trimtab.delegates.kinds.rightsizing.Observer;
import dev.trimtab.delegates.kinds.rightsizing.RightSizing;
import dev.trimtab.delegates.kinds.shares.ShareBook;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.kinds.vms.migrating.Migrating;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.models.ModelShelf;
import dev.trimtab.delegates.models.Training;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.power.Fleets;
import java.time.InstantSource;
import java.util.List;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Adds Trimtab's processes, steps and API to a Camunda 7 Spring Boot application. */
@AutoConfiguration
@EnableConfigurationProperties(TrimtabSettings.class)
@Import({
  Stores.class,
  Clusters.class,
  Models.class,
  Callers.class,
  Grants.class,
  ApprovingGroups.class,
  JobLocks.class,
  RunBoard.class,
  RunIntake.class,
  MisshapenBodies.class,
  ScheduledHistory.class,
  PlanningSteps.class,
  StandingSteps.class,
  TrainingSteps.class,
  EpochSteps.class,
  ShareSteps.class,
  ObservationSteps.class,
  JobSteps.class,
  ProjectSteps.class,
  JobDispatchers.class,
  ApprovalSteps.class,
  ApplySteps.class,
  FolderWatches.class,
  Housekeeping.class,
  EngineQueues.class,
  EmbeddedWorker.class,
  NoticeConfiguration.class,
  CockpitConfiguration.class,
  MonitoringConfiguration.class,
  ApiConfiguration.class
})
public class TrimtabAutoConfiguration {
  /** The engine's clock, so that a plan's expiry and its timer agree. */
  private static final InstantSource WALL = () -> ClockUtil.getCurrentTime().toInstant();

  @Bean
  ModelShelf trimtabModelShelf(Stores stores) {
    return new ModelShelf(stores.independent());
  }

  @Bean
  Fleets trimtabFleets(Clusters clusters, Stores stores, TrimtabSettings settings) {
    return new Fleets(
        clusters.cloudSites().values(), stores.independent(), settings.retention().power());
  }

  @Bean
  RightSizing trimtabRightSizing(Clusters clusters, ModelShelf shelf, TrimtabSettings settings) {
    return new RightSizing(
        clusters::containerSite, shelf::take, settings.rightsizing(), settings.prices());
  }

  @Bean
  Reassigning trimtabReassigning(Clusters clusters, TrimtabSettings settings) {
    return new Reassigning(
        clusters::podSite, settings.placement(), settings.owners(), settings.apply().watch());
  }

  @Bean
  Deploying trimtabDeploying(Clusters clusters, Stores stores, TrimtabSettings settings) {
    return new Deploying(
        clusters::podSite,
        stores.independent().overviews()::attachedText,
        settings.placement(),
        settings.owners(),
        settings.apply().watch());
  }

  @Bean
  Creating trimtabCreating(Fleets fleets, Stores stores, TrimtabSettings settings) {
    return new Creating(
        fleets, stores.independent(), WALL, settings.migration().model(), settings.apply().watch());
  }

  @Bean
  Migrating trimtabMigrating(Fleets fleets, Stores stores, TrimtabSettings settings) {
    return new Migrating(
        fleets, stores.independent(), WALL, settings.migration(), settings.apply());
  }

  @Bean
  Greening trimtabGreening(Clusters clusters, Stores stores) {
    return new Greening(clusters::batchSite, clusters.times(), stores.independent(), WALL);
  }

  @Bean
  EpochRuns trimtabEpochRuns(Loops loops, Greening kind) {
    return new EpochRuns(loops.independent(), kind);
  }

  @Bean
  Dispatching trimtabDispatching(Clusters clusters, Stores stores) {
    return new Dispatching(clusters.batchSites(), stores.independent());
  }

  @Bean
  Sharing trimtabSharing(Clusters clusters, ObjectProvider<ShareBook> book, Stores stores) {
    return new Sharing(clusters.shareClusters(), book::getObject, stores.independent());
  }

  @Bean
  Training trimtabTraining(
      Loops loops, Clusters clusters, ModelShelf shelf, TrimtabSettings settings) {
    return new Training(
        loops.joining(),
        shelf,
        new Observer(clusters::containerSite, settings.rightsizing()),
        settings.training());
  }

  @Bean
  Observatory trimtabObservatory(TrimtabSettings settings) {
    return new Observatory(
        settings.observations().inputFolders(),
        settings.observations().outputFolders(),
        new Telescopes(settings.telescopes()),
        settings.calibration());
  }

  @Bean
  Preprocessing trimtabPreprocessing(Loops loops, Observatory observatory) {
    return new Preprocessing(loops.joining(), observatory);
  }

  @Bean
  Loops trimtabLoops(
      Stores stores, Clusters clusters, List<PlanKind<?, ?>> kinds, TrimtabSettings settings) {
    Loop independent =
        new Loop(
            stores.independent(),
            WALL,
            clusters.times(),
            settings.owners(),
            kinds,
            settings.limits(),
            settings.approval(),
            settings.apply(),
            settings.notices().policy());
    return new Loops(independent.with(stores.joining()), independent);
  }
}
