package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;

/**
 * Gives a staged result its public name. A hard link appears whole, never replaces a file, and
 * shows a repeated step that its work is done.
 */
record Publishing(Folders outputs) {
  static FolderPath quickLookOf(FolderPath output) {
    return output.parent().child(output.name() + ".svg");
  }

  static Refusal taken(FolderPath output) {
    return Refusal.invalid(output + " exists already, and is never replaced. Name another output.");
  }

  /** Returns where it is. A name that nobody chose gives way to one with the observation's id. */
  FolderPath publish(StoredObservation observation) {
    Work work = Work.of(observation);
    Staging staged = Staging.of(outputs, observation).attempt(observation.attempt().orElseThrow());
    FolderPath output = work.output();
    try {
      Files.createDirectories(outputs.locate(output.parent()));
      if (link(staged, output)) {
        return output;
      }
      String stem = FilenameUtils.removeExtension(output.name());
      FolderPath unique = output.parent().child(stem + "." + observation.id() + ".fits");
      if (!work.named() && link(staged, unique)) {
        return unique;
      }
      throw taken(output);
    } catch (IOException e) {
      throw new Impasse(
          "%s cannot be written. Its folder needs write permission, free space and hard links. Put that right, then retry."
              .formatted(output));
    }
  }

  private boolean link(Staging staged, FolderPath output) throws IOException {
    Path picture = staged.file(Staging.PICTURE);
    Path besideOutput = outputs.locate(quickLookOf(output));
    boolean foreignPicture =
        Files.exists(besideOutput, LinkOption.NOFOLLOW_LINKS)
            && !Files.isSameFile(besideOutput, picture);
    return !foreignPicture
        && link(staged.file(Staging.SPECTRA), outputs.locate(output))
        && link(picture, besideOutput);
  }

  private static boolean link(Path staged, Path name) throws IOException {
    try {
      Files.createLink(name, staged);
      return true;
    } catch (FileAlreadyExistsException e) {
      return Files.isSameFile(name, staged);
    }
  }
}
