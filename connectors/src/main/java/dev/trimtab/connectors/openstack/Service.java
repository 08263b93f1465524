package dev.trimtab.connectors.openstack;

import java.net.URI;
import java.util.Optional;

/** A part of OpenStack, and the version of its API that Trimtab speaks. */
enum Service {
  KEYSTONE("Keystone", "identity", "/v3", ""),
  NOVA("Nova", "compute", "", "2.74"),
  /** The first version that says why an action failed. It came with Ussuri. */
  NOVA_WITH_CAUSES("Nova", "compute", "", "2.84"),
  PLACEMENT("Placement", "placement", "", "1.29"),
  GLANCE("Glance", "image", "/v2", ""),
  NEUTRON("Neutron", "network", "/v2.0", "");

  private final String title;
  private final String type;
  private final String root;
  private final String microversion;

  Service(String title, String type, String root, String microversion) {
    this.title = title;
    this.type = type;
    this.root = root;
    this.microversion = microversion;
  }

  /** Its name in the catalogue. */
  String type() {
    return type;
  }

  /** A catalogue may give the address with the API's version or without. */
  URI rootAt(URI endpoint) {
    return endpoint.getPath().endsWith(root) ? endpoint : URI.create(endpoint + root);
  }

  Optional<String> versionHeader() {
    return microversion.isEmpty() ? Optional.empty() : Optional.of(type + " " + microversion);
  }

  @Override
  public String toString() {
    return title;
  }
}
