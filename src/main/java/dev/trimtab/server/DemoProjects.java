package dev.trimtab.server;

import static java.util.Map.entry;

import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectGroup;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Adds a login for each role in a review, and plays them until each project is at its stage. */
final class DemoProjects {
  static final String APPLICANT = "applicant";
  static final String OTHER_APPLICANT = "applicant2";
  static final String MENTOR = "mentor";
  static final String COLLEGE = "college";
  static final String UNIVERSITY = "university";

  private static final List<Map.Entry<String, ProjectGroup>> LOGINS =
      List.of(
          entry(APPLICANT, ProjectGroup.APPLICANTS),
          entry(OTHER_APPLICANT, ProjectGroup.APPLICANTS),
          entry(MENTOR, ProjectGroup.MENTORS),
          entry(COLLEGE, ProjectGroup.COLLEGE),
          entry(UNIVERSITY, ProjectGroup.UNIVERSITY),
          entry("enterprise", ProjectGroup.ENTERPRISE));
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Server server;
  private final DemoUsers users;
  private final Store store;
  private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

  DemoProjects(Server server) {
    this.server = server;
    this.users = new DemoUsers(server.address(), server.passwordFile());
    this.store = server.bean(Stores.class).independent();
  }

  /** Returns what to tell the user. The rest of the demo does not need the projects. */
  String prepare() {
    try {
      if (LOGINS.stream().map(Map.Entry::getKey).noneMatch(users::exists)) {
        LOGINS.forEach(login -> users.add(login.getKey(), login.getValue().id()));
        new DemoPastProjects(store, Instant.now()).add();
        play();
      }
      return "To apply for or review a project, log in to Tasklist as applicant, mentor, college,"
          + " university or enterprise. Projects, in its top bar, has the search and the showcase.";
    } catch (BadInputException e) {
      return "Some of the demo's projects are missing. " + e.getMessage();
    }
  }

  private void play() {
    String active =
        apply(
            "submit",
            "Search for pulsars in drift scans",
            "Folds archived drift scans at trial periods, and ranks the candidates with a small"
                + " classifier, to find pulsars that earlier searches missed.",
            "Astronomy",
            new Share(4, 16, 4000));
    review(active, MENTOR, "approve", "A sound plan, and the archive is at hand.");
    String inReview =
        apply(
            "submit",
            "基于深度学习的射电干扰识别",
            "用卷积神经网络识别射电望远镜频谱中的干扰，并与阈值方法比较准确率和计算开销。",
            "Astronomy",
            new Share(40, 96, 24_000));
    review(inReview, MENTOR, "approve", "方案可行，数据已经准备好。");
    String returned =
        apply(
            "submit",
            "Simulate floods in a river basin",
            "Runs a shallow-water model over fifty years of rainfall, to map where floods recur.",
            "Earth science",
            new Share(16, 64, 30_000));
    review(returned, MENTOR, "return", "Time one simulated year first, and derive the core-hours.");
    apply(
        "submit",
        "Screen catalysts for splitting water",
        "Computes adsorption energies of 300 oxide surfaces with density functional theory.",
        "Chemistry",
        new Share(8, 32, 5000));
    apply(
        "save",
        "Classify galaxies by their shape",
        "Trains a classifier on public survey images.",
        "Astronomy",
        new Share(2, 8, 500));
    review(active, COLLEGE, "approve", "");
    review(inReview, COLLEGE, "approve", "同意。");
    answer(
        Role.APPROVER.user(),
        "processVariables=kind_eq_" + Sharing.NAME,
        Map.of("decision", "approve"));
    ProjectFile granted = new ProjectFile(store, InstantSource.system(), active);
    await("the grant", () -> granted.read().state() == ProjectState.ACTIVE);
  }

  private String apply(String decision, String title, String summary, String field, Share wanted) {
    return users.apply(
        APPLICANT,
        Map.ofEntries(
            entry("decision", decision),
            entry("title", title),
            entry("summary", summary),
            entry("field", field),
            entry("team", "team lead, programmer"),
            entry("mentor", MENTOR),
            entry("start", today.toString()),
            entry("end", today.plusMonths(4).toString()),
            entry("cluster", "demo"),
            entry("cores", Double.toString(wanted.cores())),
            entry("memoryGib", Double.toString(wanted.memoryGib())),
            entry("coreHours", Double.toString(wanted.coreHours()))));
  }

  private void review(String project, String user, String decision, String comment) {
    answer(user, "processInstanceId=" + project, Map.of("decision", decision, "comment", comment));
  }

  private void answer(String user, String query, Map<String, String> values) {
    await("a task for " + user, () -> users.answer(user, query, values));
  }

  private void await(String what, BooleanSupplier isDone) {
    Instant deadline = Instant.now().plus(PATIENCE);
    try {
      while (!isDone.getAsBoolean()) {
        if (server.awaitStop(Demo.LOOK) || Instant.now().isAfter(deadline)) {
          throw new BadInputException("It waited in vain for " + what + ".");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BadInputException("It was stopped while it waited for " + what + ".");
    }
  }
}
