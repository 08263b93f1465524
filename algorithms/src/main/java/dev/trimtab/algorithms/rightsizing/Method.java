package dev.trimtab.algorithms.rightsizing;

/** How requests are chosen. */
public enum Method {
  /** Trimtab's own: grows fast and shrinks slowly. */
  TRIMTAB,
  /** The Kubernetes Vertical Pod Autoscaler's recommender and updater, with their defaults. */
  VPA,
  /** The "simple" strategy of Robusta KRR, with its defaults. */
  KRR,
  /** The EMD-LSTM paper's equation 12. It leaves no headroom, so it runs only in replays. */
  PAPER
}
