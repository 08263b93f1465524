package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Seats a container together with the waiting ones that it must run beside. Taken one at a time,
 * those go where it suits them, which may be a host that cannot take the container.
 */
final class Parties {
  private static final int HOSTS_TRIED = 50;

  /** A longer chain of needs is left to be placed one at a time. */
  private static final int MOST_SERVICES = 100;

  private final Site site;
  private final HostTree tree;
  private final Map<Integer, Deque<Integer>> waitingOf = new HashMap<>();

  Parties(Site site) {
    this.site = site;
    tree = new HostTree(site);
    tree.rankAll(site::freeRoom);
    site.waiting().forEach(container -> waiting(site.service(container)).add(container));
  }

  void seat(int container) {
    if (site.placed()[container] != NOWHERE || site.needs(container).isEmpty()) {
      return;
    }
    IntArrayList party = new IntArrayList();
    invite(container, party, new HashSet<>());
    IntArrayList tried = new IntArrayList();
    while (party.size() > 1 && site.placed()[container] == NOWHERE && tried.size() < HOSTS_TRIED) {
      int host = tree.takeBest(site.demand(container));
      if (host == NOWHERE) {
        break;
      }
      tried.add(host);
      tryHost(party.toArray(), host);
    }
    Arrays.stream(tried.toArray()).forEach(host -> tree.rank(host, site.freeRoom(host)));
  }

  /** Adds a waiting replica for each need, and then the container. */
  private void invite(int container, IntArrayList party, Set<Integer> invited) {
    invited.add(site.service(container));
    for (Rule.Need need : site.needs(container)) {
      if (invited.size() < MOST_SERVICES
          && Arrays.stream(need.anyOf()).noneMatch(invited::contains)) {
        Arrays.stream(need.anyOf())
            .mapToObj(this::waiting)
            .filter(replicas -> !replicas.isEmpty())
            .findFirst()
            .ifPresent(replicas -> invite(replicas.getFirst(), party, invited));
      }
    }
    party.add(container);
  }

  /** The host may refuse one whose service it already runs. Without the last, none stays. */
  private void tryHost(int[] party, int host) {
    for (int member : party) {
      if (site.admits(member, host)) {
        site.place(member, host);
      }
    }
    if (site.placed()[party[party.length - 1]] == NOWHERE) {
      Arrays.stream(party).filter(member -> site.placed()[member] == host).forEach(site::lift);
    }
  }

  /** The first of them has no host yet. */
  private Deque<Integer> waiting(int service) {
    Deque<Integer> replicas = waitingOf.computeIfAbsent(service, absent -> new ArrayDeque<>());
    while (!replicas.isEmpty() && site.placed()[replicas.getFirst()] != NOWHERE) {
      replicas.removeFirst();
    }
    return replicas;
  }
}
