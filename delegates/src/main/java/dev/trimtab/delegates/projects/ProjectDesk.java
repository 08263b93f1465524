package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent.Kind;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What an applicant does: write, submit, report and publish. */
public record ProjectDesk(Loop loop, Reviewers reviewers) {
  private static final String SUBMIT = "submit";
  private static final String SAVE = "save";
  private static final String DELETE = "delete";

  /** The clusters that offer shares. */
  public List<String> clusters() {
    return loop.clusters().keySet().stream().filter(this::offersShares).sorted().toList();
  }

  public void open(String id, Caller caller, Options sent) {
    if (!caller.groups().contains(ProjectGroup.APPLICANTS.id())) {
      throw Refusal.forbidden("Only members of the group 'applicants' may apply.");
    }
    ProjectFile file = new ProjectFile(loop, id);
    Application written = new ApplicationForm(sent).over(ApplicationForm.blank(file.today()));
    Project draft = Project.draft(id, caller.name(), loop.now(), written);
    boolean submits =
        sent.choice(ApplicationForm.DECISION, List.of(SUBMIT, SAVE)).orElse(SUBMIT).equals(SUBMIT);
    if (submits) {
      sent.require("start");
      sent.require("end");
    }
    Project project = submits ? submitted(file, draft) : draft;
    loop.store()
        .run(
            () -> {
              loop.store().projects().add(project);
              loop.store()
                  .runs()
                  .add(
                      id,
                      ProjectFile.PROCESS,
                      Optional.empty(),
                      caller.name(),
                      Run.NO_CLUSTER,
                      loop.now());
            });
  }

  public void edit(String id, Caller caller, Options sent) {
    ProjectFile file = new ProjectFile(loop, id);
    checkOwner(file.read(), caller);
    ApplicationForm form = new ApplicationForm(sent);
    sent.require(ApplicationForm.DECISION);
    String decision =
        sent.choice(ApplicationForm.DECISION, List.of(SUBMIT, SAVE, DELETE)).orElseThrow();
    if (decision.equals(DELETE)) {
      file.cancel(caller.name(), "");
      return;
    }
    file.change(
        project -> {
          Project edited = project.withApplication(form.over(project.application()));
          return decision.equals(SUBMIT) ? submitted(file, edited) : edited;
        });
  }

  public void report(String id, Caller caller, Options sent) {
    ProjectFile file = new ProjectFile(loop, id);
    checkOwner(file.read(), caller);
    sent.allowOnly(Set.of("results", "publish"));
    Results results =
        new Results(
            sent.require("results"), sent.choice("publish", List.of(true, false)).orElse(false));
    file.change(
        project ->
            project
                .withResults(results)
                .withState(ProjectState.FINISHED)
                .withEvent(file.event(Kind.REPORTED, caller.name(), "")));
  }

  public void publish(String id, Caller caller, boolean published) {
    new ProjectFile(loop, id)
        .change(
            project -> {
              checkOwner(project, caller);
              Results reported =
                  project
                      .results()
                      .orElseThrow(() -> Refusal.conflict("The project has no results yet."));
              return project.withResults(new Results(reported.text(), published));
            });
  }

  /** Those who may not see the project do not learn that it exists. */
  static void checkOwner(Project project, Caller caller) {
    if (!project.applicant().equals(caller.name())) {
      throw project.isReadBy(caller.viewer()) || project.exhibit().isPresent()
          ? Refusal.forbidden("Only the project's applicant may do this.")
          : ProjectFile.unknown();
    }
  }

  private Project submitted(ProjectFile file, Project project) {
    Application application = project.application();
    ApplicationForm.checkComplete(application, file.today());
    if (!offersShares(application.cluster())) {
      throw Refusal.invalid(
          "The cluster '%s' offers no shares. These do: %s."
              .formatted(application.cluster(), clusters()));
    }
    Optional<String> unfit = reviewers.whyNot(project, Reviewers.MENTOR, application.mentor());
    if (unfit.isPresent()) {
      throw Refusal.invalid("Choose another mentor: " + unfit.get());
    }
    return project
        .withState(ProjectState.WITH_MENTOR)
        .alsoAsking(Set.of(application.mentor()), Set.of())
        .withEvent(file.event(Kind.SUBMITTED, project.applicant(), ""));
  }

  private boolean offersShares(String cluster) {
    try {
      loop.kind(Sharing.NAME).checkCluster(cluster);
      return true;
    } catch (Refusal unsuited) {
      return false;
    }
  }
}
