package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectChanges;
import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.connectors.store.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An index over a list of changes. */
abstract class IndexFixture {
  static final Viewer OVERSEER = new Viewer("operator", Set.of("operators"), true);

  private final List<Project> changes = new ArrayList<>();

  final ProjectIndex index =
      new ProjectIndex(
          revision ->
              new ProjectChanges(
                  changes.size(), changes.subList((int) revision, changes.size()), List.of()));

  /** Of equal matches the last is found first, so a test of the order adds the best one first. */
  void add(Sample... samples) {
    for (Sample sample : samples) {
      changes.add(sample.build());
    }
  }

  List<String> find(String query) {
    return find(OVERSEER, query);
  }

  List<String> find(Viewer viewer, String query) {
    return ids(index.search(viewer, query, Conditions.NONE, Page.ALL));
  }

  /** The best hit's, as in "title: The [galaxy]". */
  List<String> highlights(Viewer viewer, String query) {
    return index.search(viewer, query, Conditions.NONE, Page.ALL).get(0).highlights().stream()
        .map(
            highlight ->
                highlight.parts().stream()
                    .map(part -> part.match() ? "[" + part.text() + "]" : part.text())
                    .collect(Collectors.joining("", highlight.field() + ": ", "")))
        .toList();
  }

  static List<String> ids(List<Hit> hits) {
    return hits.stream().map(hit -> hit.project().id()).toList();
  }
}
