package dev.trimtab.delegates.watching;

import dev.trimtab.connectors.fits.FitsFiles;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a name says about a file, by the habits of the programs that copy them. */
final class FileNames {
  private static final String UNFINISHED = "\\.(?:part|partial|filepart|tmp|temp|crdownload)";
  private static final Pattern HIDDEN =
      Pattern.compile("(?i)[.~].*|lost\\+found|.*" + UNFINISHED + "(?:\\..*)?");
  private static final Pattern RSYNC = Pattern.compile("\\.(.+)\\.[A-Za-z0-9]{6}");
  private static final Pattern SUFFIXED = Pattern.compile("(?i)(.+)" + UNFINISHED);

  private FileNames() {}

  static boolean isHidden(String name) {
    return HIDDEN.matcher(name).matches();
  }

  /** The name that a FITS file has, or will have once its copy is done. */
  static Optional<String> eventual(String name) {
    String eventual = name;
    for (Pattern inTransit : new Pattern[] {RSYNC, SUFFIXED}) {
      Matcher parts = inTransit.matcher(name);
      if (parts.matches()) {
        eventual = parts.group(1);
      }
    }
    return Optional.of(eventual)
        .filter(it -> FitsFiles.isNamedLikeOne(Path.of(it)) && !isHidden(it));
  }
}
