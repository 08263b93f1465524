package dev.trimtab.server;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.security.FirstLogins;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.context.WebServerApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.web.util.UriComponentsBuilder;

/** A running server. */
final class Server implements AutoCloseable {
  private final ConfigurableApplicationContext context;
  private final CountDownLatch stopping = new CountDownLatch(1);

  private Server(ConfigurableApplicationContext context) {
    this.context = context;
    context.addApplicationListener(
        (ApplicationListener<ContextClosedEvent>) event -> stopping.countDown());
  }

  /**
   * Returns once it takes requests.
   *
   * @throws BadInputException if the settings, the port or the data folder will not do
   */
  static Server start(ServerSettings settings) {
    List<String> problems = new ArrayList<>();
    ConfigurableEnvironment environment = settings.toEnvironment(problems::add);
    problems.addAll(new BoundSettings(environment).problems());
    Secrets secrets = Secrets.in(environment);
    if (!problems.isEmpty()) {
      throw new BadInputException(secrets.hiddenIn(String.join("\n", problems)));
    }
    Path data = Path.of(environment.getRequiredProperty("trimtab.data"));
    createPrivately(data);
    SpringApplication application = new SpringApplication(TrimtabApplication.class);
    application.setEnvironment(environment);
    try {
      return new Server(application.run());
    } catch (RuntimeException e) {
      throw new BadInputException(secrets.hiddenIn(StartFailures.explain(e, data)));
    }
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  URI address() {
    String host = context.getEnvironment().getRequiredProperty("server.address");
    return UriComponentsBuilder.newInstance()
        .scheme("http")
        .host(host.contains(":") ? "[" + host + "]" : host)
        .port(((WebServerApplicationContext) context).getWebServer().getPort())
        .build()
        .toUri();
  }

  Path passwordFile() {
    return bean(FirstLogins.class).passwordFile();
  }

  void printAddresses(PrintWriter out) {
    out.println("Trimtab is running at " + address());
    out.println("  Tasklist  " + address() + "/camunda/app/tasklist/");
    out.println("  Cockpit   " + address() + "/camunda/app/cockpit/");
    out.println("  API       " + address() + "/api");
  }

  /** Returns whether it is stopping, as after Ctrl-C. */
  boolean awaitStop(Duration atMost) throws InterruptedException {
    return stopping.await(atMost.toMillis(), TimeUnit.MILLISECONDS);
  }

  void awaitStop() throws InterruptedException {
    stopping.await();
  }

  @Override
  public void close() {
    context.close();
  }

  /** The database holds password hashes and approvals, so the folder is its owner's alone. */
  private static void createPrivately(Path folder) {
    try {
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw BadInputException.cannot("write", folder, e);
    }
  }
}
