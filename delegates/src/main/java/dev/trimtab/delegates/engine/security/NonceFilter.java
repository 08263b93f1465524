package dev.trimtab.delegates.engine.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Gives a web app's scripts the nonce of their own response. Camunda keeps one for the whole
 * server, so any request at the same moment would leave a page whose scripts are all blocked.
 */
final class NonceFilter extends OncePerRequestFilter {
  private static final Pattern PAGE = Pattern.compile(".*/app/.*/(index\\.html)?");
  private static final Pattern IN_HEADER = Pattern.compile("'nonce-([\\w-]+)'");
  private static final Pattern IN_PAGE = Pattern.compile("nonce=\"[\\w-]+\"");

  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return !PAGE.matcher(request.getRequestURI()).matches();
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    ContentCachingResponseWrapper held = new ContentCachingResponseWrapper(response);
    chain.doFilter(request, held);
    Matcher own =
        IN_HEADER.matcher(requireNonNullElse(response.getHeader("Content-Security-Policy"), ""));
    if (own.find() && held.getContentSize() > 0) {
      // Latin-1 leaves every other byte as it is.
      String page = new String(held.getContentAsByteArray(), ISO_8859_1);
      String mended = IN_PAGE.matcher(page).replaceAll("nonce=\"" + own.group(1) + "\"");
      held.resetBuffer();
      held.getOutputStream().write(mended.getBytes(ISO_8859_1));
    }
    held.copyBodyToResponse();
  }
}
