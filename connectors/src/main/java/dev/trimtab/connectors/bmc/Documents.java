package dev.trimtab.connectors.bmc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;

/** A Redfish service, for the length of one reading. */
@FunctionalInterface
interface Documents {
  /**
   * A missing node if the service has no such document.
   *
   * @throws BmcFailure if the service cannot be asked
   */
  JsonNode at(String link);

  /** Follows a reference, which may be missing. */
  default JsonNode follow(JsonNode reference) {
    String link = link(reference);
    return link.isEmpty() ? MissingNode.getInstance() : at(link);
  }

  /** The references in the collection that this one leads to. */
  default List<JsonNode> members(JsonNode reference) {
    return RedfishPower.each(follow(reference).path("Members")).toList();
  }

  static String link(JsonNode reference) {
    return reference.path("@odata.id").asText("");
  }

  /** The last part of its link. */
  static String id(JsonNode reference) {
    String link = link(reference).replaceFirst("/$", "");
    return link.substring(link.lastIndexOf('/') + 1);
  }
}
