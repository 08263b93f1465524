package dev.trimtab.connectors.search;

import static dev.trimtab.connectors.search.Sample.titled;
import static java.util.Optional.empty;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.connectors.store.Page;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VisibilityTest extends IndexFixture {
  private static final Viewer APPLICANT = new Viewer("applicant", Set.of("applicants"), false);
  private static final Viewer OTHER = new Viewer("applicant2", Set.of("applicants"), false);

  @BeforeEach
  void addProjects() {
    add(
        titled("draft", "Comet").draft(),
        titled("submitted", "Comet"),
        titled("private", "Comet").review("Fine.").results("Ice.", false),
        titled("exhibit", "Comet").review("A sloppy comet.").results("Ice.", true),
        titled("other's", "Comet").by("applicant2").field("biology"));
  }

  @Test
  void eachFindsWhatTheyMayReadAndTheShowcaseOnce() {
    Viewer college = new Viewer("college", Set.of("college-reviewers"), false);
    for (String query : List.of("", "comet", "comte")) {
      assertThat(find(APPLICANT, query))
          .containsExactly("exhibit", "private", "submitted", "draft");
      assertThat(find(OTHER, query)).containsExactly("other's", "exhibit");
      assertThat(find(college, query)).containsExactly("exhibit", "private");
      assertThat(find(OVERSEER, query))
          .containsExactly("other's", "exhibit", "private", "submitted");
    }
  }

  @Test
  void theFieldOfAHiddenProjectIsNotOffered() {
    assertThat(index.fields(APPLICANT)).hasSize(1).doesNotContain("biology");
    assertThat(index.fields(OTHER)).hasSize(2).contains("biology");
  }

  @Test
  void anExhibitsReviewsNeitherMatchNorShow() {
    assertThat(find(APPLICANT, "sloppy")).containsExactly("exhibit");
    assertThat(find(OTHER, "sloppy slopy mentor applicant")).isEmpty();
    assertThat(highlights(OTHER, "ice comet sloppy"))
        .containsExactly("title: [Comet]", "results: [Ice].");
  }

  @Test
  void theShowcaseHasOnlyWhatWasPublished() {
    assertThat(ids(index.showcase("ice", empty(), Page.ALL))).containsExactly("exhibit");
    assertThat(index.showcase("sloppy", empty(), Page.ALL)).isEmpty();
    assertThat(index.showcase("", Optional.of("biology"), Page.ALL)).isEmpty();
  }

  @Test
  void anExhibitIsFinishedAndHasNoMentor() {
    var mentored = new Conditions(empty(), empty(), Optional.of("mentor"), empty(), empty(), false);
    var mine = new Conditions(empty(), empty(), empty(), empty(), empty(), true);

    assertThat(list(OTHER, mentored)).containsExactly("other's");
    assertThat(list(OTHER, mine)).containsExactly("other's");
    assertThat(list(OVERSEER, mine)).isEmpty();
    assertThat(list(OTHER, inState(ProjectState.FINISHED))).containsExactly("exhibit");
    assertThat(list(OTHER, inState(ProjectState.WITH_MENTOR))).containsExactly("other's");
  }

  @Test
  void datesMatchIfTheyOverlapByADay() {
    assertThat(list(OTHER, between("2027-03-31", "2027-12-31"))).hasSize(2);
    assertThat(list(OTHER, between("2027-01-01", "2027-03-01"))).hasSize(2);
    assertThat(list(OTHER, between("2027-04-01", "2027-12-31"))).isEmpty();
    assertThat(list(OTHER, between("2027-01-01", "2027-02-28"))).isEmpty();
  }

  @Test
  void statisticsGetNoExhibitsOfOthers() {
    assertThat(index.readBy(OTHER, Conditions.NONE))
        .extracting(Project::id)
        .containsExactly("other's");
  }

  @Test
  void hiddenWordsDoNotChangeTheOrder() {
    add(titled("older", "Quasar").by("applicant2"), titled("newer", "Nebula").by("applicant2"));
    add(titled("hidden1", "Nebula"), titled("hidden2", "X").review("Nebula").results("", true));

    assertThat(find(OTHER, "quasar nebula")).containsExactly("newer", "older");
    assertThat(find(OVERSEER, "quasar nebula")).startsWith("older");
  }

  @Test
  void hiddenWordsCorrectNoSpelling() {
    add(titled("own", "Running").by("applicant2"), titled("hidden", "Runs"));

    assertThat(find(OVERSEER, "rusn")).contains("own");
    assertThat(find(OTHER, "rusn")).isEmpty();
  }

  private List<String> list(Viewer viewer, Conditions conditions) {
    return ids(index.search(viewer, "", conditions, Page.ALL));
  }

  private static Conditions inState(ProjectState state) {
    return new Conditions(Optional.of(state), empty(), empty(), empty(), empty(), false);
  }

  private static Conditions between(String from, String to) {
    return Conditions.of(
        empty(), Optional.of(LocalDate.parse(from)), Optional.of(LocalDate.parse(to)));
  }
}
