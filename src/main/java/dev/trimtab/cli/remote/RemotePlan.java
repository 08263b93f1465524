package dev.trimtab.cli.remote;

import static dev.trimtab.cli.remote.Session.encoded;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A plan as /api gives it. A brief one has neither actions nor skipped targets. */
record RemotePlan(
    String id,
    String kind,
    String cluster,
    String summary,
    String state,
    Optional<String> reason,
    Optional<String> reverts,
    String requester,
    String createdAt,
    String expiresAt,
    Optional<String> approverGroup,
    Optional<Answer> decision,
    List<Saving> promised,
    List<Saving> realised,
    Optional<List<Action>> actions,
    Optional<List<Skip>> skipped) {
  private static final int PAGE = 1000;
  private static final int SHORT_ID = 8;

  record Answer(String approver, Optional<String> comment) {}

  record Action(
      int number,
      int wave,
      String target,
      String beforeText,
      String afterText,
      String why,
      Optional<String> risk,
      String state,
      Optional<String> reason) {}

  /** The newest brief plans that the user may see. An empty cluster or state matches all. */
  static List<RemotePlan> list(Session server, String cluster, String state, int most) {
    List<RemotePlan> plans = new ArrayList<>();
    RemotePlan[] page;
    do {
      page =
          server.get(
              "/api/plans?brief=true&cluster=%s&state=%s&limit=%s&offset=%s"
                  .formatted(
                      encoded(cluster),
                      encoded(state),
                      Math.min(PAGE, most - plans.size()),
                      plans.size()),
              RemotePlan[].class);
      plans.addAll(List.of(page));
    } while (page.length == PAGE && plans.size() < most);
    return plans;
  }

  /** The one plan whose id starts so. */
  static RemotePlan find(Session server, String prefix, boolean brief) {
    String id = completed(server, prefix);
    return server.get("/api/plans/" + encoded(id) + "?brief=" + brief, RemotePlan.class);
  }

  String shortId() {
    return id.substring(0, Math.min(SHORT_ID, id.length()));
  }

  boolean waits() {
    return state.equals("proposed");
  }

  private static String completed(Session server, String prefix) {
    List<String> ids =
        List.of(server.get("/api/plan-ids?prefix=" + encoded(prefix), String[].class));
    if (ids.isEmpty()) {
      throw new Failure(
          Exit.BAD_INPUT,
          "No plan that %s may see starts with '%s'. See `trimtab plans list`."
              .formatted(server.user(), prefix));
    }
    if (ids.size() > 1) {
      throw new Failure(
          Exit.BAD_INPUT,
          "Several plans start with '%s', such as %s and %s. Give more of the id."
              .formatted(prefix, ids.get(0), ids.get(1)));
    }
    return ids.get(0);
  }
}
