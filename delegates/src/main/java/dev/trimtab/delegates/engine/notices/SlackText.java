package dev.trimtab.delegates.engine.notices;

import dev.trimtab.delegates.loop.notices.Message;
import java.util.regex.Pattern;

/** A message as the {@code text} of an incoming webhook, for Slack and Mattermost alike. */
final class SlackText {
  /** Slack may split a longer one. */
  private static final int LONGEST = 4000;

  /**
   * Mattermost always reads mentions and Markdown, and both link whatever looks like a URL. A
   * zero-width space after the "@" of a mention, the "]" of a link or the ":" of a URL stops that.
   */
  private static final Pattern MARKUP = Pattern.compile("@|\\](?=[(:\\[])|:(?=//)|www(?=\\.)");

  private SlackText() {}

  static String of(Message message) {
    String link = "\n" + message.link();
    StringBuilder text = new StringBuilder(escaped(message.title()));
    for (String line : message.lines()) {
      String next = "\n" + escaped(line);
      if (text.length() + next.length() + link.length() <= LONGEST) {
        text.append(next);
      }
    }
    return text + link;
  }

  /** Slack decodes these three entities and no others. */
  private static String escaped(String text) {
    return MARKUP
        .matcher(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
        .replaceAll("$0\u200B");
  }
}
