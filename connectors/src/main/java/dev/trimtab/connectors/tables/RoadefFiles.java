package dev.trimtab.connectors.tables;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.placement.model.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The model and assignment files of the ROADEF/EURO 2012 machine reassignment challenge. */
public final class RoadefFiles {
  private static final int MAX_MACHINES = 10_000;
  private static final int MAX_PROCESSES = 1_000_000;
  private static final int MAX_DEPENDENCIES = 1_000_000;
  private static final int MAX_BALANCE_TERMS = 1_000;

  /** The challenge's numbers are unsigned and have 32 bits. */
  private static final long MAX_NUMBER = 0xFFFF_FFFFL;

  /** Times the largest amount, it still fits a long. */
  private static final int MAX_TARGET = 1_000_000;

  private final Integers model;
  private final List<Rule> rules = new ArrayList<>();
  private final List<Cost> costs = new ArrayList<>();
  private final int resources;

  private RoadefFiles(Integers model) {
    this.model = model;
    resources = count("the number of resources", ResourceColumns.MAX_RESOURCES);
  }

  /** Machines are hosts and processes are containers, each named by its number. */
  public static Problem read(Path model, Path assignment) {
    try (var numbers = new Integers(model)) {
      return new RoadefFiles(numbers).problem(assignment);
    }
  }

  /** The line that gives each process its machine. */
  public static String solution(int[] host) {
    return Arrays.stream(host).mapToObj(Integer::toString).collect(joining(" ", "", "\n"));
  }

  private Problem problem(Path assignment) {
    double[] loadWeights = loadWeights();
    int[][] distance = new int[count("the number of machines", MAX_MACHINES)][];
    int[] neighbourhood = new int[distance.length];
    int[] location = new int[distance.length];
    long[][] capacity = new long[distance.length][];
    long[][] safe = new long[distance.length][];
    for (int machine = 0; machine < distance.length; machine++) {
      neighbourhood[machine] = model.next("a machine's neighbourhood", MAX_MACHINES);
      location[machine] = model.next("a machine's location", MAX_MACHINES);
      capacity[machine] = amounts("a machine's capacity");
      safe[machine] = amounts("a machine's safety capacity");
      distance[machine] = distances(distance.length);
    }
    costs.add(new Cost.Overload(safe, loadWeights));
    Services services =
        services(
            Topology.numbered("location", location),
            Topology.numbered("neighbourhood", neighbourhood));

    int[] service = new int[count("the number of processes", MAX_PROCESSES)];
    long[][] demand = new long[service.length][];
    long[] moveCost = new long[service.length];
    for (int process = 0; process < service.length; process++) {
      service[process] = model.next("a process's service", services.count() - 1);
      demand[process] = amounts("a process's demand");
      moveCost[process] = number("a process's move cost");
    }
    balanceTerms();
    moveWeights(moveCost, distance);
    if (model.hasNext()) {
      throw model.problem("the model goes on after its last weight. Check its counts.");
    }

    int[] host = machines(assignment, service.length, distance.length);
    var cluster =
        new Cluster(
            numbers(resources).stream()
                .map(name -> new Resource("resource " + name, "", 1, false))
                .toList(),
            new Hosts(numbers(distance.length), capacity, new BitSet()),
            services,
            new Containers(numbers(service.length), service, demand, host, new BitSet()),
            List.copyOf(rules));
    return new Problem(cluster, List.copyOf(costs));
  }

  private double[] loadWeights() {
    var kept = new BitSet();
    double[] weights = new double[resources];
    for (int resource = 0; resource < resources; resource++) {
      kept.set(resource, model.next("whether a resource is transient", 1) == 1);
      weights[resource] = (double) number("a resource's load weight");
    }
    rules.add(new Rule.Transient(kept));
    return weights;
  }

  private int[] distances(int machines) {
    int[] distances = new int[machines];
    for (int to = 0; to < machines; to++) {
      distances[to] = model.next("the cost of a move between machines", Integer.MAX_VALUE);
    }
    return distances;
  }

  private Services services(Topology locations, Topology neighbourhoods) {
    int count = count("the number of services", MAX_PROCESSES);
    int[] least = new int[count];
    List<Rule.Need> needs = new ArrayList<>();
    for (int service = 0; service < count; service++) {
      least[service] = model.next("a service's spread", MAX_MACHINES);
      int dependencies =
          model.next("a service's number of dependencies", MAX_DEPENDENCIES - needs.size());
      for (int i = 0; i < dependencies; i++) {
        needs.add(new Rule.Need(service, new int[] {model.next("a needed service", count - 1)}));
      }
    }
    int[] itself = IntStream.range(0, count).toArray();
    rules.add(new Rule.Conflict(IntStream.generate(() -> 1).limit(count).toArray()));
    rules.add(new Rule.Spread(locations, itself, least));
    rules.add(new Rule.CoLocation(neighbourhoods, List.copyOf(needs)));
    List<String> names = numbers(count);
    return new Services(names, itself, names, List.of());
  }

  private void balanceTerms() {
    int terms = model.next("the number of balance terms", MAX_BALANCE_TERMS);
    for (int term = 0; term < terms; term++) {
      costs.add(
          new Cost.Stranding(
              model.next("a balance term's first resource", resources - 1),
              model.next("a balance term's second resource", resources - 1),
              model.next("a balance term's target", MAX_TARGET),
              (double) number("a balance term's weight")));
    }
  }

  private void moveWeights(long[] moveCost, int[][] distance) {
    double weight = (double) number("the weight of process moves");
    costs.add(
        new Cost.MovePrice(Arrays.stream(moveCost).mapToDouble(cost -> cost * weight).toArray()));
    costs.add(new Cost.Disruption((double) number("the weight of service moves")));
    costs.add(new Cost.Distance(distance, (double) number("the weight of machine moves")));
  }

  private static int[] machines(Path assignment, int processes, int machines) {
    try (var numbers = new Integers(assignment)) {
      int[] host = new int[processes];
      for (int process = 0; process < processes; process++) {
        host[process] = numbers.next("a process's machine", machines - 1);
      }
      if (numbers.hasNext()) {
        throw numbers.problem(
            "it goes on after the model's %d processes. Give the assignment that belongs to the model."
                .formatted(processes));
      }
      return host;
    }
  }

  private int count(String what, int most) {
    int count = model.next(what, most);
    if (count == 0) {
      throw model.problem(what + " is 0. Give the model first, and then the assignment.");
    }
    return count;
  }

  private long[] amounts(String what) {
    long[] amounts = new long[resources];
    for (int resource = 0; resource < resources; resource++) {
      amounts[resource] = number(what);
    }
    return amounts;
  }

  private long number(String what) {
    return model.nextLong(what, MAX_NUMBER);
  }

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }
}
