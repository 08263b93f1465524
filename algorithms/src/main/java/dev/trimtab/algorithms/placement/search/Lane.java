package dev.trimtab.algorithms.placement.search;

/** One thread's simulated annealing, in short spells with a review of the fines after each. */
final class Lane {
  static final double PROHIBITIVE = 1e30;

  private static final int STEPS_BETWEEN_LOOKS = 32;
  private static final double SPELL_STEPS_PER_CONTAINER = 3;
  private static final double LONGEST_SPELL = 0.0005;
  private static final int SAMPLES = 4_000;

  /** Fines for a container too many and for a broken rule, in typical changes. */
  private static final double LEAST_OVERFILL_FINE = 0.1;

  private static final double FIRST_BREACH_FINE = 5;

  /** Some breaches no single move mends. After so many spells with one, the lane turns back. */
  private static final int PATIENCE = 30;

  private final Terrain terrain;
  private final Dice dice;
  private final Arrangement now;
  private final Proposer proposer;
  private final double typicalChange;
  private long steps;
  private boolean firm;
  private int[] withinRules;
  private int spellsInBreach;
  private int[] best;
  private double bestCost;

  Lane(Terrain terrain, Kinship kin, long seed) {
    this.terrain = terrain;
    dice = new Dice(seed);
    now = new Arrangement(terrain);
    proposer = new Proposer(terrain, kin, now, dice);
    typicalChange = typicalChange();
    setFirm(true);
    withinRules = terrain.start;
    best = terrain.start;
    bestCost = now.cost();
  }

  /** Goes on until this share of the effort is spent. */
  void runUntil(double end, Pace pace) {
    double spent = pace.spent(steps);
    while (spent < end) {
      double stepsPerContainer = steps / spent / terrain.movable.length;
      double temperature = typicalChange * Phase.at(spent).temperature(spent, stepsPerContainer);
      double until = Math.min(end, spent + LONGEST_SPELL);
      double last = steps + SPELL_STEPS_PER_CONTAINER * terrain.movable.length;
      while (steps < last && spent < until) {
        anneal(temperature);
        spent = pace.spent(steps);
      }
      review(Phase.at(spent), temperature);
    }
  }

  /** Comparable between the lanes of one search. */
  double bestCost() {
    return bestCost;
  }

  /** The cheapest lawful arrangement so far. */
  int[] best() {
    return best;
  }

  private void anneal(double temperature) {
    for (int i = 0; i < STEPS_BETWEEN_LOOKS; i++) {
      proposer.step(temperature * dice.exponential());
    }
    steps += STEPS_BETWEEN_LOOKS;
  }

  private void review(Phase phase, double temperature) {
    if (now.rules.areKept()) {
      withinRules = now.host.clone();
      spellsInBreach = 0;
    } else if (++spellsInBreach > PATIENCE) {
      now.become(withinRules);
      spellsInBreach = 0;
    }
    boolean lawful = spellsInBreach == 0 && now.loads.fit();
    if (lawful && now.cost() < bestCost) {
      bestCost = now.cost();
      best = withinRules;
    }
    if (firm ? phase == Phase.ANNEALING : phase == Phase.FREEZING && lawful) {
      setFirm(!firm);
    }
    if (!firm) {
      now.loads.adapt(phase == Phase.ANNEALING);
      now.rules.adapt(phase == Phase.ANNEALING, temperature);
    }
    proposer.focusOnOverfullHosts(!lawful && phase.compareTo(Phase.ANNEALING) > 0);
    now.away.adapt(typicalChange, phase != Phase.FREEZING);
  }

  private void setFirm(boolean value) {
    firm = value;
    now.loads.fineAtLeast(firm ? PROHIBITIVE : LEAST_OVERFILL_FINE * typicalChange);
    now.rules.setFines(firm ? PROHIBITIVE : FIRST_BREACH_FINE * typicalChange);
  }

  /** What a random move changes the cost by, on average. Every lane finds the same. */
  private double typicalChange() {
    Dice same = new Dice(0);
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
      int container = same.among(terrain.movable);
      int to = same.among(terrain.openHosts);
      sum += to == now.host[container] ? 0 : Math.abs(now.change(container, to));
    }
    return sum > 0 ? sum / SAMPLES : 1;
  }
}
