package dev.trimtab.delegates.engine.notices;

import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.notices.Message.Link;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.Set;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.server.Ssl;
import org.springframework.core.env.Environment;

/** The pages that notices lead to. */
final class Links {
  private static final Set<String> EVERY_ADDRESS = Set.of("0.0.0.0", "::", "");

  private final Environment environment;
  private final Optional<String> publicUrl;

  Links(Environment environment, TrimtabSettings settings) {
    this.environment = environment;
    this.publicUrl = Optional.ofNullable(settings.notices().publicUrl());
  }

  Link task(String id) {
    return new Link("Answer in Tasklist", app("tasklist") + "?task=" + id);
  }

  Link instance(String id) {
    return new Link(
        "Open in Cockpit",
        app("cockpit") + "process-instance/" + id + "/runtime?tab=incidents-tab");
  }

  Link plan(String id) {
    return new Link("Open in Cockpit", app("cockpit") + "trimtab/plans/" + id);
  }

  Link overview() {
    return new Link("Open in Cockpit", app("cockpit") + "trimtab");
  }

  private String app(String name) {
    return publicUrl.orElseGet(this::ownAddress)
        + environment.getProperty("camunda.bpm.webapp.application-path", "/camunda")
        + "/app/"
        + name
        + "/default/#/";
  }

  /** Read late: with port 0, the port is known only once the server listens. */
  private String ownAddress() {
    Ssl tls = Binder.get(environment).bind("server.ssl", Ssl.class).orElse(null);
    String address = environment.getProperty("server.address", "");
    String host = EVERY_ADDRESS.contains(address) ? hostName() : address;
    return (Ssl.isEnabled(tls) ? "https://" : "http://")
        + (host.contains(":") ? "[" + host + "]" : host)
        + environment.resolvePlaceholders(
            ":${local.server.port:${server.port:8080}}${server.servlet.context-path:}");
  }

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return "localhost";
    }
  }
}
