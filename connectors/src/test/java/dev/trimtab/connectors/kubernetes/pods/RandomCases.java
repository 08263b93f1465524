package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.Manifest.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cases in the form of scheduling.yaml, which mix its rules and have no known answer. */
final class RandomCases {
  private final Random random;

  private RandomCases(long seed) {
    random = new Random(seed);
  }

  static List<JsonNode> of(long seed, int count) {
    return Stream.generate(new RandomCases(seed)::next).limit(count).toList();
  }

  private JsonNode next() {
    return json(
        """
        {labels: {foo: 'bar', app: '%s'}, neighbours: %s, near: %s, apart: %s, spread: %s,
         spec: {nodeSelector: %s, tolerations: %s}}\
        """,
        app(),
        list(random.nextInt(2, 7), this::neighbour),
        list(oneIn(3), this::term),
        list(oneIn(3), this::term),
        pick(
            "[]",
            "[%s]".formatted(spread("zone")),
            "[%s]".formatted(spread("node")),
            "[%s, %s]".formatted(spread("zone"), spread("node"))),
        pick("{}", "{}", "{}", "{disk: 'ssd'}", "{zone: 'b'}"),
        pick("[]", "[{key: 'key1', operator: 'Exists'}]"));
  }

  private String neighbour() {
    return "{at: %d, labels: {foo: '%s', app: '%s'}, apart: %s%s}"
        .formatted(
            random.nextInt(1, 7),
            pick("bar", "bar", "baz"),
            app(),
            list(oneIn(6), this::term),
            pick("", "", "", ", other: true"));
  }

  private String term() {
    return """
    {labelSelector: {matchExpressions: [{key: 'app', operator: '%s', values: ['%s']}]},
     topologyKey: '%s', namespaces: %s}\
    """
        .formatted(
            pick("In", "In", "NotIn"),
            app(),
            pick("zone", "node", "disk"),
            pick("[]", "[]", "['$OTHER']", "['$NS', '$OTHER']"));
  }

  private String spread(String key) {
    return """
    {topologyKey: '%s', maxSkew: %d, minDomains: %s, nodeAffinityPolicy: '%s',
     nodeTaintsPolicy: '%s'}\
    """
        .formatted(
            key,
            random.nextInt(1, 3),
            pick("1", "1", "3"),
            pick("Honor", "Ignore"),
            pick("Honor", "Ignore"));
  }

  private String app() {
    return pick("web", "db", "cache");
  }

  private int oneIn(int times) {
    return random.nextInt(times) == 0 ? 1 : 0;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String list(int size, Supplier<String> item) {
    return Stream.generate(item).limit(size).collect(Collectors.joining(", ", "[", "]"));
  }
}
