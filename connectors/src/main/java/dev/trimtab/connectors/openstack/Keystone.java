package dev.trimtab.connectors.openstack;

import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Route;
import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Logs in, and again when three quarters of a token's life have passed. */
final class Keystone {
  private final OpenStackSettings settings;
  private final Proxies proxies;
  private final InstantSource wall;

  /** By project; the empty one is the account's own. */
  private final Map<Optional<String>, Session> sessions = new ConcurrentHashMap<>();

  Keystone(OpenStackSettings settings, Proxies proxies, InstantSource wall) {
    this.settings = settings;
    this.proxies = proxies;
    this.wall = wall;
  }

  /** No lock is held while it logs in, or callers would each wait out a time-out in turn. */
  Session session(Optional<String> projectId) {
    Session session = sessions.get(projectId);
    if (session == null || !session.isFreshAt(wall.instant())) {
      session = logIn(projectId);
      sessions.put(projectId, session);
    }
    return session;
  }

  void forget(Session refused) {
    sessions.values().remove(refused);
  }

  private Session logIn(Optional<String> projectId) {
    Account account = Account.of(settings);
    BiFunction<Service, URI, Endpoint> connect =
        (service, root) ->
            new Endpoint(
                service,
                root,
                new Route(root, proxies, account.caFile(), "the ca-file or cacert of OpenStack"),
                settings.timeout(),
                account.secrets());
    Endpoint keystone = connect.apply(Service.KEYSTONE, account.keystone());
    Instant asked = wall.instant();
    Endpoint.Reply reply =
        keystone.call(
            "POST", "/auth/tokens", Optional.empty(), Optional.of(account.request(projectId)));
    if (!reply.succeeded()) {
      throw keystone.unexpected("/auth/tokens", reply);
    }
    if (reply.token() == null) {
      throw keystone.unavailable("gave no token. Check that this is its address.");
    }
    return new Session(
        account,
        reply.token(),
        Json.as(reply.body().path("token"), Session.Token.class),
        asked,
        connect);
  }
}
