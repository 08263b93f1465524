package dev.trimtab.connectors.meters;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FilenameUtils;

/** Works out each host's own settings. Names match whatever their case, as in DNS. */
final class HostRules {
  private final HostSettings everyHost;
  private final List<Map.Entry<String, HostSettings>> byPattern = new ArrayList<>();
  private final Map<String, HostSettings> byName = new HashMap<>();
  private final Map<String, HostSettings> workedOut = new ConcurrentHashMap<>();

  HostRules(PowerSettings settings) {
    everyHost = settings.ofEveryHost();
    for (HostSettings entry : settings.hosts()) {
      for (String name : entry.names()) {
        if (name.contains("*") || name.contains("?")) {
          byPattern.add(Map.entry(lower(name), entry));
        } else {
          byName.merge(lower(name), entry, (earlier, later) -> later.over(earlier));
        }
      }
    }
  }

  HostSettings of(String host) {
    return workedOut.computeIfAbsent(lower(host), this::workOut);
  }

  /** The names in the settings that are none of these hosts, and so probably misspelt. */
  List<String> strangersTo(Iterable<String> hosts) {
    Map<String, HostSettings> left = new HashMap<>(byName);
    hosts.forEach(host -> left.remove(lower(host)));
    return left.keySet().stream().sorted().toList();
  }

  private HostSettings workOut(String host) {
    HostSettings own = everyHost;
    for (Map.Entry<String, HostSettings> rule : byPattern) {
      if (FilenameUtils.wildcardMatch(host, rule.getKey())) {
        own = rule.getValue().over(own);
      }
    }
    HostSettings named = byName.get(host);
    return named == null ? own : named.over(own);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
