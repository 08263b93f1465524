package dev.trimtab.algorithms.forecast;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a model has learnt, as plain numbers and texts under names. It is stored as JSON and must
 * open in every later release, so it holds no library's own format. The arrays must not be changed.
 */
public record Weights(Map<String, double[]> arrays, Map<String, List<String>> texts) {
  public static final Weights NONE = new Weights(Map.of(), Map.of());

  public Weights {
    arrays = Collections.unmodifiableMap(new TreeMap<>(arrays));
    texts = Collections.unmodifiableMap(new TreeMap<>(texts));
  }

  public Weights with(String name, double... array) {
    return new Weights(joined(arrays, "", Map.of(name, array)), texts);
  }

  public Weights with(String name, List<String> text) {
    return new Weights(arrays, joined(texts, "", Map.of(name, List.copyOf(text))));
  }

  /** Adds the weights of a part of the model, which {@link #part} gives back. */
  public Weights with(String name, Weights part) {
    String prefix = prefix(name);
    return new Weights(joined(arrays, prefix, part.arrays), joined(texts, prefix, part.texts));
  }

  public double[] array(String name) {
    return required(arrays, name);
  }

  public List<String> text(String name) {
    return required(texts, name);
  }

  public Weights part(String name) {
    return new Weights(under(prefix(name), arrays), under(prefix(name), texts));
  }

  /** Whether there is an array, a text or a part of this name. */
  public boolean has(String name) {
    return Stream.concat(arrays.keySet().stream(), texts.keySet().stream())
        .anyMatch(key -> key.equals(name) || key.startsWith(prefix(name)));
  }

  private static String prefix(String part) {
    return part + "/";
  }

  private static <T> Map<String, T> joined(Map<String, T> old, String prefix, Map<String, T> more) {
    Map<String, T> all = new HashMap<>(old);
    more.forEach((name, value) -> all.put(prefix + name, value));
    return all;
  }

  private static <T> Map<String, T> under(String prefix, Map<String, T> all) {
    return all.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .collect(
            Collectors.toMap(
                entry -> entry.getKey().substring(prefix.length()), Map.Entry::getValue));
  }

  private static <T> T required(Map<String, T> all, String name) {
    T found = all.get(name);
    if (found == null) {
      throw new IllegalArgumentException(
          "The weights hold no '" + name + "': are they another model's?");
    }
    return found;
  }
}
