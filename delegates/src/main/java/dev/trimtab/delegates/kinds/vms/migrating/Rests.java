package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.delegates.kinds.vms.Suspects;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Says why hosts whose migrations keep failing are left alone. */
record Rests(Suspects suspects) {
  Map<String, String> ofTargets() {
    return inWords("onto", suspects.targets());
  }

  Map<String, String> ofSources() {
    return inWords("off", suspects.sources());
  }

  /** Someone needs the host of a drain, so that is tried all the same. */
  Optional<String> whyNot(Change<Berth> move) {
    Berth source = move.before();
    return Optional.ofNullable(ofTargets().get(move.after().host()))
        .or(() -> Optional.ofNullable(ofSources().get(source.host())).filter(why -> source.open()));
  }

  private static Map<String, String> inWords(String way, Map<String, Suspects.Rest> rests) {
    Map<String, String> words = new TreeMap<>();
    rests.forEach(
        (host, rest) ->
            words.put(
                host,
                "The last %d migrations %s %s failed, so none is tried before %s."
                    .formatted(rest.failures(), way, host, rest.until())));
    return words;
  }
}
