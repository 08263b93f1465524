package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cost;
import java.util.Arrays;
import java.util.stream.Stream;

/** Draws the changes that one lane tries. */
final class Proposer {
  private enum Kind {
    /** To any host. */
    SHIFT,
    /** Back to where it started. */
    RETURN,
    /** With a container of similar size. */
    SWAP,
    /** With any container. */
    SWAP_ANY,
    /** With a replica of its service, which no conflict or spread can forbid. */
    SWAP_SIBLING,
    /** To the host of another container of its application. */
    JOIN,
    /** A container that has moved goes to any other host. */
    REDIRECT,
    /** Two that have moved exchange their hosts. */
    EXCHANGE,
    /** One that has moved goes home, and leaves its host and its share of the budget to another. */
    REPLACE
  }

  /** A large container fits few hosts, so it may draw again. */
  private static final int DRAWS = 8;

  private final Terrain terrain;
  private final Kinship kin;
  private final Arrangement now;
  private final Dice dice;
  private final Chain chain = new Chain();
  private final Kind[] deck;
  private int[] focus = {};

  Proposer(Terrain terrain, Kinship kin, Arrangement now, Dice dice) {
    this.terrain = terrain;
    this.kin = kin;
    this.now = now;
    this.dice = dice;
    deck =
        Arrays.stream(Kind.values())
            .flatMap(kind -> Stream.generate(() -> kind).limit(cards(kind)))
            .toArray(Kind[]::new);
  }

  /** Tries one change, and makes it if it adds no more than the allowance. */
  void step(double allowance) {
    draw(deck[dice.below(deck.length)]);
    if (chain.via != chain.from && !isSwapOfTwins()) {
      now.attempt(chain, allowance);
    }
  }

  /** While on, half of the draws take a container from a host that is overfull now. */
  void focusOnOverfullHosts(boolean on) {
    focus =
        on
            ? Arrays.stream(terrain.movable)
                .filter(c -> now.loads.isOverfull(now.host[c]))
                .toArray()
            : new int[0];
  }

  private int cards(Kind kind) {
    boolean rationed = terrain.problem.maxMoves() < terrain.movable.length;
    boolean sociable =
        terrain.problem.costs().stream()
            .anyMatch(cost -> cost instanceof Cost.Pairs || cost instanceof Cost.Traffic);
    return switch (kind) {
      case SHIFT -> 5;
      case RETURN -> 1;
      case SWAP -> 4;
      case SWAP_ANY -> 3;
      case SWAP_SIBLING -> 1;
      case JOIN -> sociable ? 3 : 0;
      case REDIRECT -> rationed ? 5 : 0;
      case EXCHANGE, REPLACE -> rationed ? 8 : 0;
    };
  }

  private void draw(Kind kind) {
    switch (kind) {
      case SHIFT -> shiftAnywhere(any());
      case RETURN -> sendBack(moved());
      case SWAP -> swapWithSimilar(any());
      case SWAP_ANY -> swap(any(), any());
      case SWAP_SIBLING -> swapWithSibling(any());
      case JOIN -> joinPeer(any());
      case REDIRECT -> shiftAnywhere(moved());
      case EXCHANGE -> swap(moved(), moved());
      case REPLACE -> replace(moved());
    }
  }

  private int any() {
    return focus.length > 0 && dice.below(2) == 0 ? dice.among(focus) : kin.any(dice);
  }

  /** Any container, while none has moved. */
  private int moved() {
    return now.away.count() == 0 ? any() : now.away.get(dice.below(now.away.count()));
  }

  private void shiftAnywhere(int container) {
    int to = dice.among(terrain.openHosts);
    for (int draws = 1; draws < DRAWS && !terrain.couldHold(container, to); draws++) {
      to = dice.among(terrain.openHosts);
    }
    shift(container, to);
  }

  private void sendBack(int container) {
    shift(container, terrain.start[container]);
  }

  private void joinPeer(int container) {
    shift(container, now.host[dice.among(kin.peers(container))]);
  }

  private void swapWithSimilar(int container) {
    swap(container, kin.ofSimilarSize(container, dice));
  }

  private void swapWithSibling(int container) {
    swap(container, dice.among(kin.siblings(container)));
  }

  private void replace(int moved) {
    int home = terrain.home[moved];
    if (home == NOWHERE || home == now.host[moved]) {
      shiftAnywhere(moved);
      return;
    }
    int successor =
        switch (dice.below(3)) {
          case 0 -> dice.among(kin.natives(home));
          case 1 -> kin.ofSimilarSize(moved, dice);
          default -> any();
        };
    swap(successor, moved);
    chain.to = home;
  }

  private void swap(int first, int second) {
    shift(first, now.host[second]);
    chain.second = second;
  }

  private void shift(int container, int to) {
    chain.first = container;
    chain.from = now.host[container];
    chain.via = to;
    chain.second = terrain.nobody;
    chain.to = chain.from;
  }

  /** Such a swap changes nothing, unless one of them comes home. */
  private boolean isSwapOfTwins() {
    return chain.second != terrain.nobody
        && chain.to == chain.from
        && kin.siblings(chain.first) == kin.siblings(chain.second)
        && chain.via != terrain.home[chain.first]
        && chain.to != terrain.home[chain.second]
        && Arrays.equals(terrain.demand[chain.first], terrain.demand[chain.second]);
  }
}
