package dev.trimtab.delegates.engine.security;

import dev.trimtab.delegates.projects.ProjectGroup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.authorization.Groups;
import org.camunda.bpm.engine.identity.Group;
import org.camunda.bpm.engine.identity.User;

/** Makes one login for each role, with a random password, in an engine that has no users. */
public record FirstLogins(IdentityService identity, Path dataFolder) {
  private static final int PASSWORD_BYTES = 12;

  public Path passwordFile() {
    return dataFolder.resolve("initial-passwords");
  }

  /**
   * The file is written before the users commit, so a crash never leaves logins that nobody knows.
   */
  void createIfMissing() {
    for (Role role : Role.values()) {
      createGroup(role.group(), role.title());
    }
    for (ProjectGroup group : ProjectGroup.values()) {
      createGroup(group.id(), group.title());
    }
    if (identity.createUserQuery().count() > 0) {
      return;
    }
    SecureRandom random = new SecureRandom();
    List<String> lines = new ArrayList<>();
    for (Role role : Role.values()) {
      byte[] secret = new byte[PASSWORD_BYTES];
      random.nextBytes(secret);
      String password = HexFormat.of().formatHex(secret);
      create(role, password);
      lines.add(role.user() + "=" + password);
    }
    try {
      Files.createDirectories(dataFolder);
      // A temporary file is readable by its owner alone from its first moment.
      Path draft =
          Files.write(
              Files.createTempFile(dataFolder, "passwords", null),
              lines,
              StandardOpenOption.SYNC,
              StandardOpenOption.WRITE);
      Files.move(draft, passwordFile(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + passwordFile(), e);
    }
  }

  private void createGroup(String id, String title) {
    if (identity.createGroupQuery().groupId(id).count() == 0) {
      Group group = identity.newGroup(id);
      group.setName(title);
      group.setType(
          id.equals(Role.ADMIN.group()) ? Groups.GROUP_TYPE_SYSTEM : Groups.GROUP_TYPE_WORKFLOW);
      identity.saveGroup(group);
    }
  }

  private void create(Role role, String password) {
    User user = identity.newUser(role.user());
    user.setFirstName(role.user());
    user.setLastName("");
    user.setPassword(password);
    identity.saveUser(user);
    identity.createMembership(role.user(), role.group());
  }
}
