package dev.trimtab;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.trimtab.algorithms.projects.Viewer;
import java.io.File;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.trimtab");

  @Test
  void thePlacementCheckerSharesOnlyTheModelWithThePlanners() {
    noClasses()
        .that()
        .resideInAPackage("..placement.check")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..placement.terms", "..placement.search", "..placement.greedy", "..placement.waves")
        .check(PRODUCT);
  }

  @Test
  void dependenciesRunOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("application")
        .definedBy("dev.trimtab.cli..", "dev.trimtab.server..")
        .layer("engine")
        .definedBy("dev.trimtab.delegates.engine..")
        .layer("kinds")
        .definedBy("dev.trimtab.delegates.kinds..")
        .layer("observations")
        .definedBy(
            "dev.trimtab.delegates.observations..",
            "dev.trimtab.delegates.watching..",
            "dev.trimtab.delegates.projects..")
        .layer("models")
        .definedBy("dev.trimtab.delegates.models..", "dev.trimtab.delegates.power..")
        .layer("loop")
        .definedBy("dev.trimtab.delegates.loop..")
        .layer("connectors")
        .definedBy("dev.trimtab.connectors..")
        .layer("algorithms")
        .definedBy("dev.trimtab.algorithms..")
        .whereLayer("application")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("engine")
        .mayOnlyBeAccessedByLayers("application")
        .whereLayer("kinds")
        .mayOnlyBeAccessedByLayers("application", "engine")
        .whereLayer("observations")
        .mayOnlyBeAccessedByLayers("application", "engine")
        .whereLayer("models")
        .mayOnlyBeAccessedByLayers("application", "engine", "kinds")
        .whereLayer("loop")
        .mayOnlyBeAccessedByLayers("application", "engine", "kinds", "observations", "models")
        .whereLayer("connectors")
        .mayOnlyBeAccessedByLayers(
            "application", "engine", "kinds", "observations", "models", "loop")
        .ensureAllClassesAreContainedInArchitecture()
        .check(PRODUCT);
  }

  @Test
  void algorithmsKnowNoFileNetworkOrClock() {
    noClasses()
        .that()
        .resideInAPackage("..algorithms..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("java.nio.file..", "java.net..", "java.sql..")
                .or(belongToAnyOf(File.class, Clock.class, InstantSource.class)))
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .orShould()
        .callMethod(LocalDateTime.class, "now")
        .orShould()
        .callMethod(ZonedDateTime.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .check(PRODUCT);
  }

  @Test
  void theLoopKnowsNoKindOfPlan() {
    noClasses()
        .that()
        .resideInAPackage("..delegates.loop..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.trimtab..")
                .and(
                    not(
                        resideInAnyPackage(
                            "..delegates.loop..", "..algorithms.plan..", "..connectors.store..")))
                .and(not(equivalentTo(Viewer.class)))) // Who a caller is, and no kind of plan.
        .check(PRODUCT);
  }

  @Test
  void clientsOfAServerNeedNoneOfItsClasses() {
    noClasses()
        .that()
        .resideInAPackage("..cli.remote..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.trimtab.server..", "..delegates.engine..")
                .and(not(resideInAnyPackage("..engine.worker"))))
        .check(PRODUCT);
  }

  @Test
  void aWorkerNeedsNoEngineSpringOrDatabase() {
    noClasses()
        .that()
        .resideInAPackage("..engine.worker")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.camunda.bpm.engine..", "org.springframework..", "..store..")
        .check(PRODUCT);
  }

  @Test
  void camundaStaysInOnePackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..delegates.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.camunda..")
        .check(PRODUCT);
  }

  @Test
  void springStaysInTheEngineAndTheServer() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..delegates.engine..", "dev.trimtab.server..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.springframework..")
        .check(PRODUCT);
  }
}
