package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.SideBySide;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An image in Glance.
 *
 * @param properties all its fields, among which stand those that users set
 */
record Image(Map<String, String> properties) {
  /** Fifty ids make a query of 2,000 characters. */
  private static final int IDS_A_CALL = 50;

  /** Those that are deleted are left out. */
  static List<Image> withIds(Api api, Collection<String> ids) {
    List<String> all = List.copyOf(ids);
    List<String> queries =
        IntStream.iterate(0, from -> from < all.size(), from -> from + IDS_A_CALL)
            .mapToObj(
                from ->
                    "in:"
                        + String.join(
                            ",", all.subList(from, Math.min(all.size(), from + IDS_A_CALL))))
            .toList();
    return SideBySide.map(queries, query -> where(api, "id", query)).stream()
        .flatMap(List::stream)
        .toList();
  }

  /** One or none. Unlike a list, this finds a hidden image too. */
  static List<Image> withId(Api api, String id) {
    return api.find(Service.GLANCE, "/images/" + id, 404).map(Image::of).stream().toList();
  }

  /** An admin sees every project's images, and a name must not find a stranger's. */
  static List<Image> named(Api api, String name, String project) {
    return where(api, "name", "eq:" + name).stream()
        .filter(
            image -> image.get("visibility").equals("public") || image.get("owner").equals(project))
        .toList();
  }

  String get(String property) {
    return properties.getOrDefault(property, "");
  }

  long least(String property) {
    return get(property).matches("\\d{1,18}") ? Long.parseLong(get(property)) : 0;
  }

  Named named() {
    return new Named(get("id"), get("name"));
  }

  private static List<Image> where(Api api, String field, String condition) {
    return api
        .all(Service.GLANCE, Addresses.with("/images", field, condition), "images", JsonNode.class)
        .stream()
        .map(Image::of)
        .toList();
  }

  private static Image of(JsonNode image) {
    return new Image(
        image.propertyStream().collect(toMap(Map.Entry::getKey, one -> one.getValue().asText(""))));
  }
}
