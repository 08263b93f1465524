package dev.trimtab.delegates.watching;

import java.util.regex.Pattern;

/** Which files of one directory are one observation. */
public enum Together {
  /** Those whose names differ only in a spectrometer's bank: x.A.fits, or x-bank-A.fits. */
  BANKS,
  /** All of them. */
  FOLDER,
  /** Each file is one. */
  NONE;

  private static final Pattern BANK = Pattern.compile("(?:\\.|(?i:bank)[-_]?)[A-Z](?=\\.)");

  String observationOf(String fileName) {
    return switch (this) {
      case BANKS -> BANK.matcher(fileName).replaceAll("/");
      case FOLDER -> "";
      case NONE -> fileName;
    };
  }
}
