package dev.trimtab.connectors.slurm;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchNode.State;
import dev.trimtab.connectors.slurm.Columns.Row;
import dev.trimtab.connectors.slurm.Columns.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A node in one of its partitions, as sinfo tells of it.
 *
 * @param word Slurm's for its state, such as idle~
 * @param open whether the partition starts jobs
 */
record NodeRow(
    Node node, State state, String word, String partition, boolean isDefault, boolean open) {
  private static final List<String> FIELDS =
      List.of(
          "NodeList,Partition,Available,StateLong,CPUsState,Memory,AllocMem,FreeMem,CPUsLoad"
              .split(","));

  private static final Pattern STATE = Pattern.compile("([a-z_]+)([*~#!%$@^+-]*)");

  /** Allocated, idle, other and all. */
  private static final Pattern PROCESSORS = Pattern.compile("\\d+/(\\d+)/\\d+/(\\d+)");

  private static final Set<String> USABLE =
      Set.of("idle", "mixed", "allocated", "completing", "planned");

  static Rows<NodeRow> ask(Commands commands, String... filters) {
    Columns columns = Columns.of(FIELDS);
    List<String> options =
        new ArrayList<>(List.of("--noheader", "--all", "--Node", "--local", "--noconvert"));
    options.add("--Format=" + columns.format());
    options.addAll(List.of(filters));
    return columns.read("sinfo", commands.read("sinfo", options), NodeRow::of);
  }

  /** Each node once, by name. */
  static List<BatchNode> merged(List<NodeRow> rows) {
    return rows.stream()
        .collect(groupingBy(row -> row.node().name(), TreeMap::new, toList()))
        .values()
        .stream()
        .map(NodeRow::inAll)
        .toList();
  }

  /** It has no job, none is planned for it, and nothing is under way. */
  boolean isIdle() {
    return word.equals("idle");
  }

  boolean isFallingAsleep() {
    return state == State.ASLEEP && !word.endsWith("~");
  }

  private Stream<String> queues() {
    return isDefault ? Stream.of(partition, BatchNode.DEFAULT_QUEUE) : Stream.of(partition);
  }

  private static BatchNode inAll(List<NodeRow> rows) {
    Set<String> all = queuesOf(rows.stream());
    Set<String> closed = queuesOf(rows.stream().filter(row -> !row.open()));
    NodeRow any = rows.get(0);
    State state = closed.equals(all) ? State.UNAVAILABLE : any.state();
    return new BatchNode(any.node(), state, all, closed);
  }

  private static Set<String> queuesOf(Stream<NodeRow> rows) {
    return rows.flatMap(NodeRow::queues).collect(toUnmodifiableSet());
  }

  private static NodeRow of(Row row) {
    Matcher processors = PROCESSORS.matcher(row.get("CPUsState"));
    if (!processors.matches()) {
      throw new IllegalArgumentException(row.get("CPUsState"));
    }
    int all = Fields.number(processors, 2);
    long memory = Long.parseLong(row.get("Memory"));
    State state = state(row.get("StateLong"));
    // A node that does not run keeps its last readings.
    boolean measured = state == State.AWAKE;
    Loads loads =
        new Loads(
            measured ? share(row.get("CPUsLoad"), all) : Loads.UNKNOWN,
            measured ? 1 - share(row.get("FreeMem"), memory) : Loads.UNKNOWN,
            Loads.UNKNOWN,
            Loads.UNKNOWN);
    long free = Math.max(0, memory - Long.parseLong(row.get("AllocMem")));
    return new NodeRow(
        new Node(row.get("NodeList"), all, Fields.number(processors, 1), memory, free, loads),
        state,
        row.get("StateLong"),
        row.get("Partition").replace("*", ""),
        row.get("Partition").endsWith("*"),
        row.get("Available").equals("up"));
  }

  private static double share(String amount, long whole) {
    return amount.equals("N/A") ? Loads.UNKNOWN : Math.min(1, Double.parseDouble(amount) / whole);
  }

  /** A node in a state that Trimtab does not know gets no jobs. */
  static State state(String word) {
    Matcher parts = STATE.matcher(word);
    if (!parts.matches()) {
      throw new IllegalArgumentException(word);
    }
    if (!USABLE.contains(parts.group(1))) {
      return State.UNAVAILABLE;
    }
    return switch (parts.group(2)) {
      case "", "+", "-" -> State.AWAKE;
      case "~", "%" -> State.ASLEEP;
      case "!" -> parts.group(1).equals("idle") ? State.ASLEEP : State.AWAKE;
      case "#" -> State.WAKING;
      default -> State.UNAVAILABLE;
    };
  }
}
