package dev.trimtab.delegates.observations;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.fits.FitsFiles;
import dev.trimtab.connectors.fits.Observation;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sorts a run's files into observations, and finds those that no worker need open. */
record Survey(Observatory observatory) {
  private static final int MOST_FILES = 1000;

  /** The files of one observation, with their tags or with why they cannot be calibrated. */
  record Find(List<FolderPath> files, Map<String, String> tags, Optional<String> broken) {
    static Find broken(List<FolderPath> files, String reason) {
      return new Find(files, Map.of(), Optional.of(reason));
    }
  }

  List<Find> of(Request request) {
    CalibrationOptions options = CalibrationOptions.of(request.options());
    List<Find> finds = new ArrayList<>();
    Map<Path, FolderPath> names = new LinkedHashMap<>();
    for (FolderPath file : files(request)) {
      try {
        names.putIfAbsent(locate(file), file);
      } catch (Refusal refusal) {
        finds.add(Find.broken(List.of(file), String.valueOf(refusal.getMessage())));
      }
    }
    List<Path> files = List.copyOf(names.keySet());
    List<List<Path>> groups =
        files.size() > 1
            ? Observation.split(files, observatory.telescopes(), options)
            : files.stream().map(List::of).toList();
    for (List<Path> group : groups) {
      finds.add(inspect(group, group.stream().map(names::get).toList(), options));
    }
    if (request.named() && finds.size() > 1) {
      throw Refusal.invalid(
          "The input holds %d observations, so the output must be a folder, not %s."
              .formatted(finds.size(), request.output()));
    }
    finds.sort(Comparator.comparing(find -> find.files().get(0).toString()));
    return finds;
  }

  private Find inspect(List<Path> files, List<FolderPath> names, CalibrationOptions options) {
    try {
      Observation observation = Observation.inspect(files, observatory.telescopes(), options);
      return new Find(names, observation.tags(), Optional.empty());
    } catch (BadInputException e) {
      return Find.broken(names, observatory.inputs().inOwnNames(String.valueOf(e.getMessage())));
    }
  }

  private Path locate(FolderPath file) {
    Path place = observatory.inputs().locateRaw(file);
    if (!Files.isRegularFile(place)) {
      throw Refusal.invalid(file + " is no regular file.");
    }
    return place;
  }

  private List<FolderPath> files(Request request) {
    List<FolderPath> files =
        request.inputs().stream().flatMap(this::filesIn).limit(MOST_FILES + 1).toList();
    if (files.isEmpty()) {
      throw Refusal.invalid(
          request.inputs().get(0) + " holds no FITS file. Folders inside it are not searched.");
    }
    if (files.size() > MOST_FILES) {
      throw Refusal.invalid(
          "There are over " + MOST_FILES + " files, the limit for one run. Take them in parts.");
    }
    return files;
  }

  /** No link is followed here, since it may lead out. */
  private Stream<FolderPath> filesIn(FolderPath input) {
    Path place = observatory.inputs().locate(input);
    if (!Files.isDirectory(place)) {
      return Stream.of(input);
    }
    try (Stream<Path> entries = Files.list(place)) {
      return entries
          .filter(FitsFiles::isNamedLikeOne)
          .filter(entry -> !Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
          .limit(MOST_FILES + 1)
          .sorted()
          .map(entry -> input.child(String.valueOf(entry.getFileName())))
          .toList()
          .stream();
    } catch (IOException e) {
      throw Refusal.invalid("The folder " + input + " cannot be read. Check its permissions.");
    }
  }
}
