package dev.trimtab.connectors.search;

import static dev.trimtab.connectors.search.IndexFixture.OVERSEER;
import static dev.trimtab.connectors.search.IndexFixture.ids;
import static dev.trimtab.connectors.search.Sample.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.connectors.store.EmptyDatabases;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.Projects;
import dev.trimtab.connectors.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Indexes over a real database. */
class CatchingUpTest {
  private final Projects projects = emptyStore().projects();
  private final ProjectIndex index = new ProjectIndex(projects);

  @Test
  void aSearchSeesEveryEarlierChange() {
    assertThat(find(index, "comet")).isEmpty();

    projects.add(titled("it", "Comet").build());
    assertThat(find(index, "comet")).containsExactly("it");

    projects.change("it", old -> titled("it", "Quasar").results("Ice.", true).build());
    assertThat(find(index, "comet")).isEmpty();
    assertThat(ids(index.showcase("quasar", Optional.empty(), Page.ALL))).containsExactly("it");

    projects.change("it", old -> old.withResults(new Results("Ice.", false)));
    assertThat(index.showcase("", Optional.empty(), Page.ALL)).isEmpty();

    projects.delete("it");
    assertThat(find(index, "")).isEmpty();
    assertThat(find(new ProjectIndex(projects), "")).isEmpty();
  }

  @Test
  void aSampleOfUseShowsAlthoughNothingIsIndexedAnew() {
    Grant grant = new Grant("it", new Share(2, 4, 100), new Share(1, 2, 30));
    projects.add(titled("it", "Comet").build());
    index.catchUp();

    projects.change("it", old -> old.withGrant(grant));

    assertThat(index.readBy(IndexFixture.OVERSEER, Conditions.NONE))
        .singleElement()
        .satisfies(project -> assertThat(project.grant()).contains(grant));
    assertThat(find(index, "comet")).containsExactly("it");
  }

  @Test
  void anIndexThatFollowedAgreesWithOneThatWasJustBuilt() {
    List<String> words = List.of("comet", "comets", "comte", "quasar", "soil", "星系", "survey");
    Random random = new Random(1);
    for (int step = 0; step < 80; step++) {
      String id = "p" + random.nextInt(30);
      String title =
          random.ints(2, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" "));
      Project next = titled(id, title).review(words.get(random.nextInt(words.size()))).build();
      if (projects.change(id, old -> next).isEmpty()) {
        projects.add(next);
      }
      assertThat(find(index, title)).containsOnlyOnce(id);
    }
    projects.delete(find(index, "comet").get(0));

    ProjectIndex fresh = new ProjectIndex(projects);
    for (String query : List.of("", "comet quasar", "soil survey 星", "quasr comte soil")) {
      assertThat(index.search(OVERSEER, query, Conditions.NONE, Page.ALL))
          .isNotEmpty()
          .isEqualTo(fresh.search(OVERSEER, query, Conditions.NONE, Page.ALL));
    }
  }

  @Test
  void aFailureOfTheDatabaseHalfwayLosesNothing() {
    projects.add(titled("it", "Comet").build());
    AtomicInteger calls = new AtomicInteger();
    ProjectIndex interrupted =
        new ProjectIndex(
            revision -> {
              if (calls.incrementAndGet() == 2) {
                throw new IllegalStateException("The database is away.");
              }
              return projects.since(revision);
            });

    assertThatIllegalStateException().isThrownBy(() -> find(interrupted, "comet"));
    assertThat(find(interrupted, "comet")).containsExactly("it");
  }

  @Test
  void writersOnSeveralThreadsFindWhatTheyWrote() {
    IntStream.range(0, 30)
        .parallel()
        .forEach(
            number -> {
              projects.add(titled("p" + number, "Comet " + number).build());
              assertThat(find(index, "" + number)).containsExactly("p" + number);
            });
  }

  private static List<String> find(ProjectIndex index, String query) {
    return ids(index.search(OVERSEER, query, Conditions.NONE, Page.ALL));
  }

  private static Store emptyStore() {
    DataSource database = EmptyDatabases.h2();
    Store.migrate(database);
    return Store.independent(database);
  }
}
