package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchJob.OptIn;
import dev.trimtab.connectors.batch.Submission;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a job's name and comment say to Trimtab. */
final class Marks {
  private static final String BEFORE_KEY = ".trimtab-";
  private static final Pattern OWN_NAME = Pattern.compile("(.*)\\.trimtab-([A-Za-z0-9-]+)");
  private static final Pattern OPT_IN =
      Pattern.compile(
          "(?i)(?:^|[,;\\n"
              + "])\\s*trimtab(:(?=\\d)(?:(\\d{1,3})d)?(?:(\\d{1,4})h)?(?:(\\d{1,5})m)?)?\\s*(?:$|[,;\\n"
              + "])");

  record Name(String type, Optional<String> key) {}

  private Marks() {}

  /** The key is in the name, by which squeue can search. Its lists are split at commas. */
  static String name(Submission submission) {
    return submission.type().replaceAll("[^\\w.-]", "_") + BEFORE_KEY + submission.key();
  }

  /** Anyone may copy a name, so only a job of Trimtab's own user has a key. */
  static Name read(String name, boolean own) {
    Matcher parts = OWN_NAME.matcher(name);
    return own && parts.matches()
        ? new Name(parts.group(1), Optional.of(parts.group(2)))
        : new Name(name, Optional.empty());
  }

  /** The item trimtab, or one such as trimtab:1h30m. A typo or a mention gives no consent. */
  static Optional<OptIn> optIn(String comment) {
    Matcher word = OPT_IN.matcher(comment);
    if (!word.find()) {
      return Optional.empty();
    }
    Duration within =
        Duration.ofDays(Fields.number(word, 2))
            .plusHours(Fields.number(word, 3))
            .plusMinutes(Fields.number(word, 4));
    return Optional.of(new OptIn(word.group(1) == null ? Optional.empty() : Optional.of(within)));
  }
}
