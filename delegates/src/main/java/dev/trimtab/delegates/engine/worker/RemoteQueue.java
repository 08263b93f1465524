package dev.trimtab.delegates.engine.worker;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.util.Timeout;
import org.camunda.bpm.client.impl.EngineClient;
import org.camunda.bpm.client.impl.EngineClientException;
import org.camunda.bpm.client.impl.ExternalTaskClientBuilderImpl;
import org.camunda.bpm.client.task.ExternalTask;
import org.camunda.bpm.client.task.impl.ExternalTaskImpl;
import org.camunda.bpm.client.topic.impl.dto.TopicRequestDto;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A server's tasks, through Camunda's client. Its subscriptions are not used: they fetch whether or
 * not a thread is free, and try a wrong password for ever.
 */
public final class RemoteQueue implements TaskQueue {
  static {
    // Left alone, the HTTP library logs every header, and so the password.
    for (String name : List.of("org.apache.hc", "org.camunda.bpm.client")) {
      if (LoggerFactory.getLogger(name) instanceof Logger logger) {
        logger.setLevel(Level.OFF);
      }
    }
  }

  private final URI server;
  private final Supplier<String> login;
  private final EngineClient client;
  private @Nullable String authorization;

  /**
   * @param login gives the Authorization header. It is asked again after an outage, since another
   *     program may have the port by then, and may throw {@link TaskQueue.Unreachable}.
   */
  public RemoteQueue(URI server, Duration timeout, Supplier<String> login, String workerId) {
    this.server = server;
    this.login = login;
    ExternalTaskClientBuilderImpl builder = new ExternalTaskClientBuilderImpl();
    builder
        .baseUrl(server + "/engine-rest")
        .workerId(workerId)
        .maxTasks(1)
        .usePriority(false)
        .orderByCreateTime()
        .asc()
        .disableAutoFetching()
        .customizeHttpClient(http -> configure(http, Timeout.of(timeout)))
        .build();
    this.client = builder.getEngineClient();
  }

  @Override
  public Optional<Task> take(Duration lock) {
    TopicRequestDto topic =
        new TopicRequestDto(CalibrationJob.TOPIC, lock.toMillis(), CalibrationJob.VARIABLES, null);
    try {
      return ask(engine -> engine.fetchAndLock(List.of(topic))).stream()
          .findFirst()
          .map(RemoteQueue::task);
    } catch (LockLost notFound) {
      throw unreachable();
    }
  }

  @Override
  public void hold(Task task, Duration lock) {
    tell(engine -> engine.lock(task.id(), lock.toMillis()));
  }

  @Override
  public void complete(Task task, Map<String, String> result) {
    tell(engine -> engine.complete(task.id(), new HashMap<>(result), Map.of()));
  }

  @Override
  public void fail(Task task, String words, int retries, Duration retryAfter) {
    long wait = retryAfter.toMillis();
    tell(engine -> engine.failure(task.id(), words, null, retries, wait, Map.of(), Map.of()));
  }

  private void tell(Consumer<EngineClient> call) {
    ask(
        engine -> {
          call.accept(engine);
          return true;
        });
  }

  private synchronized <T> T ask(Function<EngineClient, T> call) {
    if (authorization == null) {
      authorization = login.get();
    }
    try {
      return call.apply(client);
    } catch (EngineClientException noAnswer) {
      throw unreachable();
    }
  }

  private void configure(HttpClientBuilder http, Timeout timeout) {
    @SuppressWarnings("deprecation") // The other way is to build the whole connection manager.
    RequestConfig limits =
        RequestConfig.custom().setConnectTimeout(timeout).setResponseTimeout(timeout).build();
    http.setDefaultRequestConfig(limits)
        .disableRedirectHandling()
        .disableAutomaticRetries()
        .disableCookieManagement()
        .addRequestInterceptorLast(
            (request, body, context) -> request.setHeader(HttpHeaders.AUTHORIZATION, authorization))
        .addResponseInterceptorLast((response, body, context) -> check(response.getCode()));
  }

  /** By status alone, since a proxy's answer is not the engine's JSON. */
  private void check(int status) {
    switch (status) {
      case HttpStatus.SC_OK, HttpStatus.SC_NO_CONTENT -> {}
      case HttpStatus.SC_BAD_REQUEST, HttpStatus.SC_NOT_FOUND -> throw new LockLost();
      case HttpStatus.SC_UNAUTHORIZED ->
          throw new Denied("The password is wrong, or the user is locked. It was not tried again.");
      case HttpStatus.SC_FORBIDDEN ->
          throw new Denied("This user may not calibrate. Use one of the group workers.");
      case HttpStatus.SC_INTERNAL_SERVER_ERROR ->
          throw new IllegalStateException(server + " failed (HTTP 500). See the server's log.");
      default -> throw unreachable();
    }
  }

  private synchronized Unreachable unreachable() {
    authorization = null;
    return new Unreachable(server + " does not answer.");
  }

  private static Task task(ExternalTask fetched) {
    Map<String, Object> variables = new HashMap<>();
    ((ExternalTaskImpl) fetched)
        .getVariables()
        .forEach((name, field) -> variables.put(name, field.getValue()));
    return Task.taken(
        fetched.getId(), fetched.getProcessInstanceId(), fetched.getRetries(), variables);
  }
}
