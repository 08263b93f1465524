package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

/** The containers that are not on the host that the cluster has them on. */
final class Away {
  private static final double NEARLY_ALL = 0.99;
  private static final double FIRST_TOLL = 0.1;
  private static final double RISE = 1.02;

  private final int[] home;
  private final int[] members;
  private final int[] position;
  private final int budget;
  private int count;
  private double toll;

  Away(Terrain terrain) {
    home = terrain.home;
    budget = terrain.problem.maxMoves();
    members = new int[terrain.nobody];
    position = new int[terrain.nobody];
    for (int container : terrain.movable) {
      note(container, home[container], terrain.start[container]);
    }
  }

  int count() {
    return count;
  }

  boolean hasRoomFor(int more) {
    return more <= 0 || more <= budget - count;
  }

  /** What a move must gain to be worth a place in the budget. */
  double toll() {
    return toll;
  }

  /** Steers the count to just under the budget, so that better moves can still get in. */
  void adapt(double unit, boolean leaveRoom) {
    boolean scarce = count >= (leaveRoom ? NEARLY_ALL : 1) * budget;
    toll = scarce ? Math.max(FIRST_TOLL * unit, toll * RISE) : toll / RISE;
  }

  int get(int index) {
    return members[index];
  }

  /** How this move changes the count. */
  int change(int container, int from, int to) {
    int own = home[container];
    return own == NOWHERE ? 0 : (from == own ? 1 : 0) - (to == own ? 1 : 0);
  }

  void note(int container, int from, int to) {
    int change = change(container, from, to);
    if (change > 0) {
      position[container] = count;
      members[count++] = container;
    } else if (change < 0) {
      int last = members[--count];
      members[position[container]] = last;
      position[last] = position[container];
    }
  }
}
