package dev.trimtab.delegates.engine.security;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Refusal;
import java.util.Optional;
import java.util.function.Supplier;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.identity.Group;
import org.camunda.bpm.engine.impl.identity.Authentication;

/** Who is calling the engine on this thread. */
public final class Callers {
  private final IdentityService identity;

  Callers(IdentityService identity) {
    this.identity = identity;
  }

  /** Groups are read afresh: a browser session remembers those that its user had at login. */
  public Optional<Caller> current() {
    return Optional.ofNullable(identity.getCurrentAuthentication())
        .map(Authentication::getUserId)
        .map(user -> asTrimtab(() -> named(user)));
  }

  public Caller require() {
    return current().orElseThrow(() -> Refusal.forbidden("Log in first."));
  }

  /** Refuses all but operators and admins. */
  public Caller overseer() {
    Caller caller = require();
    if (!caller.oversees()) {
      throw Refusal.forbidden("Only operators and admins may do this.");
    }
    return caller;
  }

  /** Does work that Trimtab has authorized itself, without the engine's checks. */
  public <T> T asTrimtab(Supplier<T> work) {
    Authentication caller = identity.getCurrentAuthentication();
    identity.clearAuthentication();
    try {
      return work.get();
    } finally {
      identity.setAuthentication(caller);
    }
  }

  Caller named(String user) {
    return new Caller(
        user,
        identity.createGroupQuery().groupMember(user).list().stream()
            .map(Group::getId)
            .collect(toSet()));
  }
}
