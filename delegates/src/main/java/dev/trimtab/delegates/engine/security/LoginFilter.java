package dev.trimtab.delegates.engine.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.engine.api.ApiError;
import dev.trimtab.delegates.loop.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.rest.security.auth.AuthenticationResult;
import org.camunda.bpm.engine.rest.security.auth.impl.HttpBasicAuthenticationProvider;
import org.camunda.bpm.webapp.impl.security.auth.AuthenticationUtil;
import org.camunda.bpm.webapp.impl.security.filter.util.CsrfConstants;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.filter.OncePerRequestFilter;

/** Demands a login everywhere, so that a new endpoint is closed until someone opens it. */
final class LoginFilter extends OncePerRequestFilter {
  /** The login page asks for /camunda-welcome. Nothing is there, but a 401 would open a dialog. */
  private static final Set<String> OPEN =
      Set.of("/", "/favicon.ico", "/actuator/health", "/camunda", "/camunda-welcome");

  private static final Pattern PAGE = Pattern.compile("/camunda/|/trimtab/forms/");

  private final ProcessEngine engine;
  private final Callers callers;

  LoginFilter(ProcessEngine engine, Callers callers) {
    this.engine = engine;
    this.callers = callers;
  }

  /** The web apps have a login page and a filter of their own. */
  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return OPEN.contains(path(request)) || path(request).startsWith("/camunda/");
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (!isRead(request) && isFromAnotherSite(request)) {
      refuse(response, HttpStatus.FORBIDDEN, "Requests from other sites are refused.");
      return;
    }
    boolean hasPassword = request.getHeader(HttpHeaders.AUTHORIZATION) != null;
    // A page acts for whoever logged in to it, even if the browser remembers another's password.
    Optional<String> bySession =
        isFromPage(request) || !hasPassword ? sessionUser(request) : Optional.empty();
    Optional<Caller> caller = bySession.or(() -> passwordUser(request)).map(callers::named);
    if (caller.isEmpty() && isFromPage(request)) {
      // No challenge: the browser would answer it with a login dialog of its own.
      refuse(response, HttpStatus.UNAUTHORIZED, "Your session has ended. Log in again.");
    } else if (caller.isEmpty()) {
      response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Trimtab\"");
      refuse(response, HttpStatus.UNAUTHORIZED, "Log in with a user name and password.");
    } else if (bySession.isPresent() && !isRead(request) && !hasCsrfToken(request)) {
      refuse(response, HttpStatus.FORBIDDEN, "The CSRF token is missing or old. Reload the page.");
    } else if (path(request).startsWith("/actuator") && !mayMonitor(caller.get(), request)) {
      refuse(response, HttpStatus.FORBIDDEN, "Only operators and admins may see this.");
    } else {
      engine
          .getIdentityService()
          .setAuthentication(caller.get().name(), List.copyOf(caller.get().groups()));
      try {
        chain.doFilter(request, response);
      } finally {
        engine.getIdentityService().clearAuthentication();
      }
    }
  }

  private Optional<String> passwordUser(HttpServletRequest request) {
    return Optional.of(
            new HttpBasicAuthenticationProvider().extractAuthenticatedUser(request, engine))
        .filter(AuthenticationResult::isAuthenticated)
        .map(AuthenticationResult::getAuthenticatedUser);
  }

  /** The web apps' login. They reach the engine through an API of their own. */
  private Optional<String> sessionUser(HttpServletRequest request) {
    return Optional.ofNullable(request.getSession(false))
        .filter(session -> !path(request).startsWith("/engine-rest"))
        .map(AuthenticationUtil::getAuthsFromSession)
        .map(logins -> logins.getAuthenticationForProcessEngine(engine.getName()))
        .map(login -> login.getIdentityId())
        .filter(user -> engine.getIdentityService().createUserQuery().userId(user).count() > 0);
  }

  private static boolean mayMonitor(Caller caller, HttpServletRequest request) {
    return caller.oversees()
        || (caller.groups().contains(Role.MONITOR.group())
            && isRead(request)
            && path(request).equals("/actuator/prometheus"));
  }

  private static boolean hasCsrfToken(HttpServletRequest request) {
    String given = request.getHeader(CsrfConstants.CSRF_TOKEN_HEADER_NAME);
    return given != null
        && request.getSession().getAttribute(CsrfConstants.CSRF_TOKEN_SESSION_ATTR_NAME)
            instanceof String token
        && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  /**
   * A browser sends a remembered basic login along with another site's form. Over plain HTTP it
   * names only the origin.
   */
  private static boolean isFromAnotherSite(HttpServletRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      return !Set.of("same-origin", "none").contains(site);
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    return origin != null && !origin.endsWith("://" + request.getHeader(HttpHeaders.HOST));
  }

  /** Scripts, styles and links cannot set a header, but they name the page that they are on. */
  private static boolean isFromPage(HttpServletRequest request) {
    return request.getHeader("X-Requested-With") != null
        || PAGE.matcher(Objects.toString(request.getHeader(HttpHeaders.REFERER), "")).find();
  }

  private static boolean isRead(HttpServletRequest request) {
    return request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
  }

  /** Decoded and normalised by the container, unlike the request URI. */
  private static String path(HttpServletRequest request) {
    return request.getServletPath() + Objects.toString(request.getPathInfo(), "");
  }

  private static void refuse(HttpServletResponse response, HttpStatus status, String message)
      throws IOException {
    response.setStatus(status.value());
    response.setContentType("application/json");
    response.getWriter().write(Json.write(new ApiError(message)));
  }
}
