package dev.trimtab.delegates.kinds.shares;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Grants and withdraws a project's share. A target is NAMESPACE/quota. {@link ShareBook} says how
 * it is called.
 *
 * @param clusters those that offer shares
 * @param book asked for late, as {@code trimtab check} has none
 */
public record Sharing(Map<String, ShareCluster> clusters, Supplier<ShareBook> book, Store store)
    implements PlanKind<Petition, Quota> {
  public static final String NAME = "change-share";
  public static final String PROJECT_ID = "projectId";
  public static final String CLUSTER = "cluster";
  public static final String CHANGE = "change";
  public static final String GRANT = "grant";
  public static final String WITHDRAW = "withdraw";
  public static final String ONLY_BY_REVIEW =
      "Only a project's review starts change-share. Apply with review-project.";

  /** A grant that failed can leave a quota in a cluster that the application no longer names. */
  static boolean isHome(Project project, String cluster) {
    return project.application().cluster().equals(cluster);
  }

  static boolean isEntitled(Project project, String cluster) {
    return isHome(project, cluster)
        && (project.state() == ProjectState.APPROVED || project.state() == ProjectState.ACTIVE);
  }

  public Project project(String id) {
    return book.get()
        .find(id)
        .orElseThrow(() -> new Impasse("There is no project " + id + ". Cancel this run."));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Quota> stateType() {
    return Quota.class;
  }

  @Override
  public String describe(Quota state) {
    return state.admitsPods() ? Quota.inWords(state.amount()) : "no new pods";
  }

  @Override
  public String headline(List<Change<Quota>> changes) {
    Quota after = changes.get(0).after();
    return after.admitsPods()
        ? "Grant %s to \"%s\"".formatted(describe(after), after.title())
        : "Withdraw the quota of \"%s\"".formatted(after.title());
  }

  @Override
  public Set<String> optionNames() {
    return Set.of(PROJECT_ID, CHANGE);
  }

  @Override
  public boolean takesCallers() {
    return false;
  }

  @Override
  public Optional<String> whyNotAnswer(String login, Change<Quota> change) {
    return book.get()
        .find(change.after().project())
        .flatMap(project -> project.application().conflict(project.applicant(), login));
  }

  /** It sums up other projects' quotas. */
  @Override
  public boolean hasConfidentialEvidence() {
    return true;
  }

  /** Its own start does not come here, but a schedule's does. */
  @Override
  public void check(String cluster, Options options) {
    throw Refusal.forbidden(ONLY_BY_REVIEW);
  }

  @Override
  public Brief<Petition, Quota> brief(String cluster, Options options) {
    String id = options.require(PROJECT_ID);
    String change =
        options.choice(CHANGE, List.of(GRANT, WITHDRAW)).orElseGet(() -> options.require(CHANGE));
    boolean grants = change.equals(GRANT);
    String namespace = Quota.namespaceOf(id);
    return new Brief<>(
        namespace,
        Optional.of(namespace),
        change,
        false,
        false,
        now -> observe(cluster, project(id), grants),
        (petition, limits, budget) -> grants ? petition.grant() : petition.withdrawal(),
        petition -> Optional.empty(),
        limits -> limits.withCoolDown(Duration.ZERO));
  }

  @Override
  public Brief<Petition, Quota> standingBrief(String cluster, Options options) {
    throw Refusal.invalid("No standing approval covers change-share: a person answers each plan.");
  }

  /** A quota that is enforced has nothing more to show. */
  @Override
  public Duration watch(Duration usual) {
    return Duration.ZERO;
  }

  /** A returned project may pass its reviews again while upkeep's withdrawal waits. */
  @Override
  public List<Skip> recheck(String cluster, List<Change<Quota>> approved, Instant observedAt) {
    return approved.stream()
        .map(Change::after)
        .filter(quota -> quota.withdrawn() && isEntitled(project(quota.project()), cluster))
        .map(quota -> new Skip(quota.target(), "The project has been approved again since."))
        .toList();
  }

  @Override
  public boolean keepsToRates() {
    return false;
  }

  @Override
  public boolean mayDoHarm() {
    return false;
  }

  @Override
  public Map<String, List<Risk>> risks(String cluster, List<Change<Quota>> changes, Instant now) {
    return changes.stream()
        .map(Change::after)
        .filter(Quota::admitsPods)
        .collect(
            toMap(
                Quota::target, quota -> beside(quota.namespace(), cluster).risks(quota.amount())));
  }

  @Override
  public Actuator<Quota> actuator(String cluster) {
    return new Allotter(site(cluster));
  }

  private Petition observe(String cluster, Project project, boolean grants) {
    if (grants && project.state() != ProjectState.APPROVED) {
      throw new Infeasible("The project is %s, not approved.".formatted(project.state().label()));
    }
    String namespace = Quota.namespaceOf(project.id());
    Optional<Allotment> found = site(cluster).find(namespace);
    if (found.filter(space -> !space.belongsTo(project.id())).isPresent()) {
      throw new Impasse(Allotter.notItsOwn(namespace) + " Find out whose it is, then retry.");
    }
    return new Petition(project, found, beside(namespace, cluster));
  }

  private Commitments beside(String namespace, String cluster) {
    return Commitments.beside(namespace, cluster, site(cluster), store);
  }

  ShareCluster site(String cluster) {
    return Optional.ofNullable(clusters.get(cluster))
        .orElseThrow(() -> Refusal.runsNo(cluster, "projects' shares", clusters.keySet()));
  }
}
