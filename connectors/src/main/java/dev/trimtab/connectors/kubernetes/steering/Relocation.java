package dev.trimtab.connectors.kubernetes.steering;

/** One way to get a pod off its host, as the cluster stood when this was made. */
interface Relocation {
  Step next();

  /** Takes back what can be taken back. */
  void abandon();
}
