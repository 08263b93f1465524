package dev.trimtab.algorithms.placement.waves;

/** Says, wave by wave, who is asked first and where each goes. */
interface Route {
  /** A host that may take the container in the open wave, where it then goes; or nowhere. */
  int destination(int container);

  /** Called as each wave opens. Returns the containers in the order in which to ask them. */
  default int[] open(int[] pending) {
    return pending;
  }
}
