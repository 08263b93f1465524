package dev.trimtab.connectors.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A simulated cluster's state on disk, whole whenever the process dies: a whole file is replaced by
 * a rename, and an event counts only once its line has ended.
 */
public final class StateFolder {
  private static final ObjectMapper JSON = JsonMapper.builder().findAndAddModules().build();
  private static final String CLOCK = "clock.json";
  private static final String PODS = "pods.json";

  /** The time, and the scenario that it is the time of. */
  record Clock(String scenario, Instant now) {}

  private final Path folder;
  private final Path eventFile;

  StateFolder(Path folder) {
    this.folder = folder;
    this.eventFile = folder.resolve("events.jsonl");
  }

  Optional<Clock> clock() {
    return read(CLOCK, Clock.class);
  }

  Optional<PodState> pods() {
    return read(PODS, PodState.class);
  }

  void forEachEvent(Consumer<Event> action) {
    readWholeLines(eventFile, Event.class, action);
  }

  void save(Clock clock) {
    save(CLOCK, clock);
  }

  void save(PodState pods) {
    save(PODS, pods);
  }

  public <T> Optional<T> read(String file, Class<T> type) {
    List<T> saved = new ArrayList<>();
    readWholeLines(folder.resolve(file), type, saved::add);
    return saved.stream().findFirst();
  }

  public void save(String file, Record value) {
    try {
      Files.createDirectories(folder);
      Path draft = Files.write(folder.resolve(file + ".new"), line(value));
      Files.move(draft, folder.resolve(file), ATOMIC_MOVE);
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

  /** One line at a time, since months of events do not fit in memory as text. */
  private <T> void readWholeLines(Path file, Class<T> type, Consumer<T> action) {
    if (!Files.exists(file)) {
      return;
    }
    ObjectReader reader = JSON.readerFor(type);
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r");
        BufferedReader lines = new BufferedReader(new FileReader(file.toFile(), UTF_8))) {
      long left = endOfLastLine(bytes);
      for (String line = lines.readLine(); line != null && left > 0; line = lines.readLine()) {
        action.accept(reader.readValue(line));
        left -= line.getBytes(UTF_8).length + 1;
      }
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
