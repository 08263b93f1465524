package dev.trimtab.algorithms.placement;

import java.util.Locale;

/** How new containers get their hosts. */
public enum Method {
  /** CA-WFD, then room for any that it strands, then the local search. */
  DEFAULT,
  /** Largest dominant demand first; of the d roomiest hosts, the one with most of its peers. */
  CA_WFD,
  /** CA-WFD with a weighted sum for size, and the dot product of demand and free room for room. */
  WS_DP,
  /** CA-WFD with CPU alone for size and room. */
  C_C,
  /** Any host that may take it. */
  RANDOM,
  /** High availability: the host with the fewest containers of its application. */
  HA,
  /** Emptiest node first: the host with the fewest containers. */
  ENF,
  /** The host with the least free CPU. */
  BINPACK,
  /** kube-scheduler's default scores. */
  KUBE;

  /** How many hosts CA-WFD compares in the paper. */
  public static final int PAPER_D = 2;

  /** Such as "ca-wfd". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String toString() {
    return label();
  }
}
