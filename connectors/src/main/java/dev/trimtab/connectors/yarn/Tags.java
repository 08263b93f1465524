package dev.trimtab.connectors.yarn;

import dev.trimtab.connectors.batch.Submission;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Trimtab notes on its applications. YARN itself forgets what an ended one asked for. */
record Tags(List<String> all) {
  static final String OWN = "trimtab";

  private static final String KEY = "trimtab-key-";
  private static final String PROCESSORS = "trimtab-cores-";
  private static final String MEBIBYTES = "trimtab-mib-";
  private static final String SECONDS = "trimtab-seconds-";
  private static final Pattern CAPITAL = Pattern.compile("_([a-z])");

  static Tags of(Submission submission) {
    return new Tags(
        List.of(
            OWN,
            ofKey(submission.key()),
            PROCESSORS + submission.processors(),
            MEBIBYTES + submission.mebibytes(),
            SECONDS + submission.timeLimit().toSeconds()));
  }

  static Tags read(String list) {
    return new Tags(List.of(list.split(",")));
  }

  /** YARN puts tags in lower case, so A is written _a. */
  static String ofKey(String key) {
    return KEY + key.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }

  Optional<String> key() {
    return after(KEY)
        .map(key -> CAPITAL.matcher(key).replaceAll(one -> one.group(1).toUpperCase(Locale.ROOT)));
  }

  Optional<Long> processors() {
    return number(PROCESSORS);
  }

  Optional<Long> mebibytes() {
    return number(MEBIBYTES);
  }

  Optional<Long> seconds() {
    return number(SECONDS);
  }

  private Optional<Long> number(String prefix) {
    return after(prefix).filter(digits -> digits.matches("\\d{1,9}")).map(Long::valueOf);
  }

  private Optional<String> after(String prefix) {
    return all.stream()
        .filter(tag -> tag.startsWith(prefix))
        .map(tag -> tag.substring(prefix.length()))
        .findFirst();
  }
}
