package dev.trimtab.connectors.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A simulated cluster's state on disk, whole whenever the process dies: the clock is replaced by a
 * rename, and an event counts only once its line has ended.
 */
final class StateFolder {
  private static final ObjectMapper JSON = JsonMapper.builder().findAndAddModules().build();

  /** The time, and the scenario that it is the time of. */
  record Clock(String scenario, Instant now) {}

  private final Path folder;
  private final Path clockFile;
  private final Path eventFile;

  StateFolder(Path folder) {
    this.folder = folder;
    this.clockFile = folder.resolve("clock.json");
    this.eventFile = folder.resolve("events.jsonl");
  }

  Optional<Clock> clock() {
    return wholeLines(clockFile, Clock.class).stream().findFirst();
  }

  List<Event> events() {
    return wholeLines(eventFile, Event.class);
  }

  void save(Clock clock) {
    try {
      Files.createDirectories(folder);
      Path draft = Files.write(folder.resolve("clock.json.new"), line(clock));
      Files.move(draft, clockFile, ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  void append(Event event) {
    try (RandomAccessFile file = new RandomAccessFile(eventFile.toFile(), "rw")) {
      long end = endOfLastLine(file);
      file.setLength(end);
      file.seek(end);
      file.write(line(event));
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private static long endOfLastLine(RandomAccessFile file) throws IOException {
    for (long end = file.length(); end > 0; end--) {
      file.seek(end - 1);
      if (file.read() == '\n') {
        return end;
      }
    }
    return 0;
  }

  private static byte[] line(Record value) throws JsonProcessingException {
    return (JSON.writeValueAsString(value) + "\n").getBytes(UTF_8);
  }

  private <T> List<T> wholeLines(Path file, Class<T> type) {
    if (!Files.exists(file)) {
      return List.of();
    }
    try {
      // Unlike Files.readString, this accepts a last line that was cut inside a character.
      String text = new String(Files.readAllBytes(file), UTF_8);
      return JSON.readerFor(type)
          .<T>readValues(text.substring(0, text.lastIndexOf('\n') + 1))
          .readAll();
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "%s is damaged. Delete %s to start the simulation again.".formatted(file, folder), e);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private UncheckedIOException unusable(IOException cause) {
    return new UncheckedIOException(
        "Cannot keep the simulated cluster's state in %s: %s".formatted(folder, cause), cause);
  }
}
