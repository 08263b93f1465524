package dev.trimtab.delegates.engine.notices;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trimtab.connectors.store.Notice;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.notices.Channel;
import dev.trimtab.delegates.loop.notices.Message;
import dev.trimtab.delegates.loop.notices.Undelivered;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Posts JSON that Slack shows and a program can read. No error quotes the URL or the reply. */
final class Webhook implements Channel {
  private static final Duration USUAL_REST = Duration.ofSeconds(30);
  private static final Duration LONGEST_REST = Duration.ofDays(1);

  record Body(
      String text, boolean mrkdwn, @JsonProperty("unfurl_links") boolean unfurl, Facts trimtab) {}

  /** Under a key of their own, so that none is taken for one of Slack's or Mattermost's fields. */
  record Facts(
      String id,
      String event,
      String subject,
      Optional<String> cluster,
      String link,
      Optional<RunStatus> run) {}

  private final URI url;
  private final Duration timeout;
  private final RunBoard runs;
  private final ObjectMapper json;
  private final InstantSource wall;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .build();

  Webhook(URI url, Duration timeout, RunBoard runs, ObjectMapper json, InstantSource wall) {
    this.url = url;
    this.timeout = timeout;
    this.runs = runs;
    this.json = json;
    this.wall = wall;
  }

  @Override
  public void send(Message message) throws Undelivered {
    HttpResponse<?> reply = post(body(message));
    int status = reply.statusCode();
    String problem = "The webhook answered " + status;
    if (status == HttpStatus.TOO_MANY_REQUESTS.value()) {
      throw Undelivered.forNow(problem + ".", retryAfter(reply).orElse(USUAL_REST));
    } else if (status >= 500 || status == HttpStatus.REQUEST_TIMEOUT.value()) {
      throw Undelivered.forNow(problem + ".", retryAfter(reply).orElse(Duration.ZERO));
    } else if (status >= 400) {
      throw Undelivered.forGood(problem + ". Check that its URL is right and still in use.");
    } else if (status >= 300) {
      throw Undelivered.forGood(problem + ". Redirects are not followed: set the final URL.");
    }
  }

  private Body body(Message message) {
    Notice notice = message.notice();
    Optional<RunStatus> run =
        notice.event() == Notice.Event.RUN_ENDED
            ? Optional.of(runs.status(notice.subject()))
            : Optional.empty();
    return new Body(
        SlackText.of(message),
        false,
        false,
        new Facts(
            notice.id(),
            notice.event().toString(),
            notice.subject(),
            notice.cluster(),
            message.link().url(),
            run));
  }

  private HttpResponse<?> post(Body body) throws Undelivered {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(url)
              .timeout(timeout)
              .header(HttpHeaders.CONTENT_TYPE, "application/json; charset=utf-8")
              .POST(HttpRequest.BodyPublishers.ofByteArray(json.writeValueAsBytes(body)))
              .build();
      // The time-out ends with the headers, so the body is not waited for.
      HttpResponse<InputStream> reply =
          http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      reply.body().close();
      return reply;
    } catch (HttpTimeoutException e) {
      throw Undelivered.forNow("The webhook did not answer in time.");
    } catch (ConnectException e) {
      throw Undelivered.forNow("The webhook's host is unknown or takes no connection.");
    } catch (SSLException e) {
      throw Undelivered.forNow(
          "TLS to the webhook failed. Check that Java trusts its certificate.");
    } catch (IOException | IllegalArgumentException e) {
      throw Undelivered.forNow("The webhook hung up, or did not answer in HTTP.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Undelivered.forNow("The server was stopping.");
    }
  }

  private Optional<Duration> retryAfter(HttpResponse<?> reply) {
    return reply
        .headers()
        .firstValue(HttpHeaders.RETRY_AFTER)
        .flatMap(this::secondsOrDate)
        .map(rest -> Collections.min(List.of(rest, LONGEST_REST)));
  }

  private Optional<Duration> secondsOrDate(String value) {
    try {
      return Optional.of(
          value.matches("[0-9]{1,18}")
              ? Duration.ofSeconds(Long.parseLong(value))
              : Duration.between(
                  wall.instant(),
                  ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
