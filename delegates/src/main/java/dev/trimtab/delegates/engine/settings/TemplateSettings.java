package dev.trimtab.delegates.engine.settings;

import static dev.trimtab.algorithms.plan.Settings.require;

import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** One entry under a cloud's {@code templates}. Each thing is given by its name or its id. */
public record TemplateSettings(
    String project,
    String flavor,
    String image,
    String network,
    @Nullable String keyPair,
    @DefaultValue List<String> securityGroups,
    @Nullable String userDataFile,
    @Nullable String zone,
    @Nullable String serverGroup) {
  /** Nova takes 65,535 characters of Base64. */
  private static final int MOST_USER_DATA_BYTES = 65_535 / 4 * 3;

  public TemplateSettings {
    require(given(project).isPresent(), "project is required: the one that will own the VMs");
    require(given(flavor).isPresent(), "flavor is required, such as m1.small");
    require(given(image).isPresent(), "image is required, such as ubuntu-24.04");
    require(given(network).isPresent(), "network is required: its name, or none for no network");
    require(
        securityGroups.stream().noneMatch(String::isBlank),
        "security-groups must not hold an empty name");
    require(
        !network.equals("none") || securityGroups.isEmpty(),
        "security-groups need a network, but network is none");
    require(
        zone == null || !zone.contains(":"),
        "zone must be a zone's name alone, since Trimtab picks the host, got " + zone);
  }

  /**
   * It reads the user data.
   *
   * @param setting this template's own name in the settings, for messages
   */
  VmTemplate toTemplate(String setting) {
    return new VmTemplate(
        project,
        flavor,
        image,
        network,
        given(keyPair),
        securityGroups,
        given(userDataFile).map(file -> userData(Path.of(file), setting + ".user-data-file")),
        given(zone),
        given(serverGroup));
  }

  private static String userData(Path file, String setting) {
    try {
      if (Files.size(file) > MOST_USER_DATA_BYTES) {
        throw new BadInputException(
            "%s: %s is larger than the %s bytes that Nova takes. Let it fetch the rest with #include."
                .formatted(setting, file, MOST_USER_DATA_BYTES));
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new BadInputException("%s: %s must be text in UTF-8.".formatted(setting, file));
    } catch (IOException e) {
      throw new BadInputException(
          setting + ": " + BadInputException.cannot("read", file, e).getMessage());
    }
  }

  private static Optional<String> given(@Nullable String value) {
    return Optional.ofNullable(value).filter(text -> !text.isBlank());
  }
}
