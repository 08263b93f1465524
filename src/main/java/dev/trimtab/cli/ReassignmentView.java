package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.PlannedMove;
import dev.trimtab.algorithms.placement.Reassignment;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.TableWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves of running containers, wave by wave.
 *
 * @param drained the hosts that are to be emptied, if any
 */
record ReassignmentView(FolderView folder, Reassignment plan, int maxMoves, List<String> drained) {
  TableWriter<Move> table() {
    return new TableWriter<Move>()
        .number("wave", move -> BigDecimal.valueOf(move.wave()))
        .text("container", move -> folder.container(move.container()))
        .text("host", move -> folder.host(move.to()));
  }

  List<Move> rows() {
    return plan.moves().stream().map(PlannedMove::move).toList();
  }

  Outcome outcome(String name) {
    List<Move> moves = rows();
    return new Outcome(
        (drained.isEmpty() ? "Rebalancing " : "Draining hosts of ") + name,
        summary(),
        folder.comparison(
            List.of(
                folder.standing("Before", folder.cluster().containers().host(), plan.before()),
                folder.standing("After", plan.host(), plan.after()))),
        new Listing(
            "Moves",
            List.of("Wave", "Container", "Service", "From", "To"),
            moves.size(),
            row -> entries(moves.get(row))),
        "Must stay",
        plan.staying(),
        new HostsView(folder.cluster(), plan.host()));
  }

  private List<Entry> entries(Move move) {
    return List.of(
        Entry.count(move.wave()),
        Entry.of(folder.container(move.container())),
        Entry.of(folder.service(move.container())),
        Entry.of(folder.host(move.from())),
        Entry.of(folder.host(move.to())));
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(folder.opening(plan.host()));
    int waiting = folder.waiting().length;
    if (waiting > 0) {
      lines.add(
          "Left out %s with no host. To find hosts for such, run trimtab place."
              .formatted(Words.counted(waiting, "container")));
    }
    lines.addAll(drained.isEmpty() ? rebalancing() : draining());
    return lines;
  }

  private List<String> rebalancing() {
    if (plan.moves().isEmpty()) {
      return List.of(
          maxMoves == 0
              ? "--max-moves allows no move."
              : "Found no moves that gain enough to be worth making.");
    }
    return List.of(
        "%s; --max-moves allows %s.".formatted(planned(), Words.number(maxMoves)),
        "Compared with before: %s.".formatted(folder.changes(plan.before(), plan.after())));
  }

  private List<String> draining() {
    String hosts = drained.size() == 1 ? drained.get(0) : Words.counted(drained.size(), "host");
    String left =
        plan.staying().isEmpty() ? "nothing" : Words.counted(plan.staying().size(), "container");
    return List.of(
        "%s, which leaves %s on %s.".formatted(planned(), left, hosts),
        "Both imbalances are those of the other hosts.");
  }

  private String planned() {
    return plan.moves().isEmpty()
        ? "Planned no move"
        : "Planned %s in %s"
            .formatted(
                Words.counted(plan.moves().size(), "move"), Words.counted(plan.waves(), "wave"));
  }
}
