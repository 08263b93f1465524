package dev.trimtab.delegates.engine.security;

import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.engine.api.ApiError;
import dev.trimtab.delegates.loop.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.rest.security.auth.AuthenticationResult;
import org.camunda.bpm.engine.rest.security.auth.impl.HttpBasicAuthenticationProvider;
import org.camunda.bpm.webapp.impl.security.auth.AuthenticationUtil;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.filter.OncePerRequestFilter;

/** Demands a login everywhere, so that a new endpoint is closed until someone opens it. */
final class LoginFilter extends OncePerRequestFilter {
  /** The login page asks for /camunda-welcome. Nothing is there, but a 401 would open a dialog. */
  private static final Set<String> OPEN =
      Set.of("/", "/favicon.ico", "/actuator/health", "/camunda", "/camunda-welcome");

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
    // A browser sends a remembered basic login along with another site's form.
    if (!isRead(request)
        && !Set.of("same-origin", "none")
            .contains(Objects.toString(request.getHeader("Sec-Fetch-Site"), "none"))) {
      refuse(response, HttpStatus.FORBIDDEN, "Requests from other sites are refused.");
      return;
    }
    Optional<Caller> caller = user(request).map(callers::named);
    if (caller.isEmpty()) {
      response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Trimtab\"");
      refuse(response, HttpStatus.UNAUTHORIZED, "Log in with a user name and password.");
    } else if (path(request).startsWith("/actuator") && !caller.get().oversees()) {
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

  private Optional<String> user(HttpServletRequest request) {
    if (request.getHeader(HttpHeaders.AUTHORIZATION) != null) {
      return Optional.of(
              new HttpBasicAuthenticationProvider().extractAuthenticatedUser(request, engine))
          .filter(AuthenticationResult::isAuthenticated)
          .map(AuthenticationResult::getAuthenticatedUser);
    }
    // Forms read with the web apps' session. It cannot write here, so it needs no CSRF token.
    return Optional.ofNullable(request.getSession(false))
        .filter(session -> isRead(request) && !path(request).startsWith("/engine-rest"))
        .map(AuthenticationUtil::getAuthsFromSession)
        .map(logins -> logins.getAuthenticationForProcessEngine(engine.getName()))
        .map(login -> login.getIdentityId())
        .filter(user -> engine.getIdentityService().createUserQuery().userId(user).count() > 0);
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
