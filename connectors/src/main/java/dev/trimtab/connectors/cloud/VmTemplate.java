package dev.trimtab.connectors.cloud;

import java.util.List;
import java.util.Optional;

/**
 * What a new VM is made of. Each thing is given by its name or its id.
 *
 * @param network "none" for a VM without one
 * @param userData it may hold secrets, so it is never stored, shown or logged
 */
public record VmTemplate(
    String project,
    String flavor,
    String image,
    String network,
    Optional<String> keyPair,
    List<String> securityGroups,
    Optional<String> userData,
    Optional<String> zone,
    Optional<String> serverGroup) {
  public VmTemplate {
    securityGroups = List.copyOf(securityGroups);
  }

  public VmTemplate with(String otherFlavor, String otherImage) {
    return new VmTemplate(
        project,
        otherFlavor,
        otherImage,
        network,
        keyPair,
        securityGroups,
        userData,
        zone,
        serverGroup);
  }

  public VmTemplate withUserData(Optional<String> other) {
    return new VmTemplate(
        project, flavor, image, network, keyPair, securityGroups, other, zone, serverGroup);
  }

  @Override
  public String toString() {
    return "flavour %s, image %s, project %s".formatted(flavor, image, project);
  }
}
