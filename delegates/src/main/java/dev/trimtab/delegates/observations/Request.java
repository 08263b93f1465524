package dev.trimtab.delegates.observations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.fits.FitsFiles;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A run's start variables, checked.
 *
 * @param output one file if it is {@code named}, and else a folder
 */
record Request(
    List<FolderPath> inputs, FolderPath output, boolean named, Map<String, String> options) {
  /** File systems allow 255 bytes, and the quick look adds four. */
  private static final int LONGEST_NAME = 250;

  /** Leaves room for ".calibrated", an observation's id and ".fits.svg". */
  private static final int LONGEST_STEM = 190;

  static Request read(Options variables, Observatory observatory) {
    Set<String> known = new HashSet<>(CalibrationOptions.NAMES);
    known.addAll(Set.of(Preprocessing.INPUT, Preprocessing.OUTPUT));
    variables.allowOnly(known);
    List<FolderPath> inputs =
        variables
            .require(Preprocessing.INPUT)
            .lines()
            .filter(line -> !line.isBlank())
            .map(line -> FolderPath.parse(line.strip()))
            .toList();
    for (FolderPath input : inputs) {
      Path place = observatory.inputs().locate(input);
      if (!Files.isRegularFile(place) && !Files.isDirectory(place)) {
        throw Refusal.invalid("There is no file or folder " + input + ".");
      }
    }
    FolderPath output = output(variables.get(Preprocessing.OUTPUT), observatory.outputs());
    boolean named = !output.names().isEmpty() && FitsFiles.isFits(output.name());
    return new Request(inputs, output, named, observatory.checked(variables));
  }

  /** Refuses at once what publishing would refuse later. */
  void checkOutputIsFree(Folders outputs) {
    if (named) {
      for (FolderPath file : List.of(output, Publishing.quickLookOf(output))) {
        if (Files.exists(outputs.locate(file))) {
          throw Publishing.taken(file);
        }
      }
    }
    FolderPath folder = named ? output.parent() : output;
    for (; !folder.names().isEmpty(); folder = folder.parent()) {
      if (Files.isRegularFile(outputs.locate(folder))) {
        throw Refusal.invalid(folder + " is a file, so no output can go in it.");
      }
    }
  }

  /** raw/night-1/w3.fits becomes night-1/w3.calibrated.fits in the output's folder. */
  Work workFor(List<FolderPath> files) {
    if (named) {
      return new Work(files, output, true, options, Optional.empty());
    }
    FolderPath first = files.get(0);
    FolderPath folder =
        output.names().isEmpty() ? new FolderPath(output.folder(), first.parent().names()) : output;
    String name = cut(FitsFiles.stem(first.name())) + ".calibrated.fits";
    return new Work(files, folder.child(name), false, options, Optional.empty());
  }

  /** The encoder stops before the first character that does not fit whole. */
  private static String cut(String stem) {
    CharBuffer characters = CharBuffer.wrap(stem);
    UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(LONGEST_STEM), true);
    return stem.substring(0, characters.position());
  }

  private static FolderPath output(Optional<String> given, Folders outputs) {
    Set<String> names = outputs.roots().keySet();
    if (given.isEmpty() && names.size() != 1) {
      throw Refusal.invalid(
          names.isEmpty()
              ? "The settings have no folder under trimtab.observations.outputs."
              : "The variable 'output' is required, as the settings have several output folders.");
    }
    FolderPath output = FolderPath.parse(given.orElseGet(() -> names.iterator().next()));
    outputs.locate(output);
    if (output.names().contains(Staging.FOLDER) || output.name().endsWith(".gz")) {
      throw Refusal.invalid(
          "An output is not compressed, and does not go in " + Staging.FOLDER + ".");
    }
    if (output.names().stream().anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME)) {
      throw Refusal.invalid("A name in 'output' has over " + LONGEST_NAME + " bytes.");
    }
    return output;
  }
}
