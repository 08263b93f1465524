package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Attachment;
import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectChanges;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class ProjectsContract extends StoreFixture {
  private static final Share SHARE = new Share(4, 8.5, 100);
  private static final ProjectEvent ENDORSED =
      new ProjectEvent(NOW, ProjectEvent.Kind.ENDORSED, "mentor", "mentor", "很好");

  private final Projects projects = store.projects();

  ProjectsContract(DataSource empty) {
    super(empty);
  }

  @Test
  void aProjectComesBackAsItWasStored() {
    Project whole =
        draft("a")
            .withState(ProjectState.FINISHED)
            .withEvent(ENDORSED)
            .withAttachments(List.of(new Attachment("f", "report.pdf", 3, true)))
            .alsoAsking(Set.of("mentor"), Set.of("college-reviewers"))
            .withGrant(new Grant("project-a", SHARE, new Share(1, 2, 3)))
            .withResults(new Results("Found.", true));
    projects.add(draft("a"));

    projects.change("a", project -> whole);
    projects.addFile("a", "f", new byte[] {0, -1, 7});

    assertThat(projects.find("a")).contains(whole);
    assertThat(projects.file("f").orElseThrow()).containsExactly(0, -1, 7);
  }

  @Test
  void aFollowerHearsOfEachChangeAndDeletionOnce() {
    List.of("a", "b", "c").forEach(id -> projects.add(draft(id)));
    projects.addFile("b", "f", new byte[] {1});
    long seen = projects.since(0).revision();

    Project changed = projects.change("a", project -> project.withEvent(ENDORSED)).orElseThrow();
    projects.delete("b");

    ProjectChanges news = projects.since(seen);
    assertThat(news.changed()).containsExactly(changed);
    assertThat(news.deletedIds()).containsExactly("b");
    assertThat(projects.since(news.revision()))
        .isEqualTo(new ProjectChanges(news.revision(), List.of(), List.of()));
    assertThat(projects.file("f")).isEmpty();
    assertThat(projects.change("b", project -> project)).isEmpty();
  }

  @Test
  void manyChangesComeInBatches() {
    store.run(() -> IntStream.range(0, 501).forEach(n -> projects.add(draft("p" + n))));

    ProjectChanges first = projects.since(0);

    assertThat(first.changed()).hasSize(500);
    assertThat(projects.since(first.revision()).changed()).containsExactly(draft("p500"));
  }

  @Test
  void changesAtOnceAreAllKept() throws Exception {
    projects.add(draft("a"));

    List<Boolean> changes =
        together(() -> projects.change("a", project -> project.withEvent(ENDORSED)).isPresent());

    assertThat(projects.find("a").orElseThrow().history()).hasSameSizeAs(changes);
  }

  @Test
  void aRefusedChangeLeavesNoFile() {
    projects.add(draft("a"));

    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                projects.change(
                    "a",
                    project -> {
                      projects.addFile("a", "f", new byte[] {1});
                      throw new IllegalStateException();
                    }));

    assertThat(projects.file("f")).isEmpty();
  }

  private static Project draft(String id) {
    LocalDate day = LocalDate.of(2026, 11, 1);
    return Project.draft(
        id,
        "applicant",
        NOW,
        new Application(
            "脉冲星", "A search.", "Astronomy", List.of("analyst"), "mentor", day, day, "lab", SHARE));
  }
}
