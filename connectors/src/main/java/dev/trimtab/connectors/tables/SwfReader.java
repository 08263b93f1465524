package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.JobLog;
import dev.trimtab.connectors.tables.SwfLine.Field;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one log, and counts what it has to leave out or change. */
final class SwfReader {
  private static final int MOST_JOBS = 5_000_000;
  private static final int MOST_PROCESSORS = 1_000_000_000;
  private static final Pattern HEADER =
      Pattern.compile("(?i);\\s*(MaxProcs|MaxRuntime|UnixStartTime)\\s*:\\s*(\\d{1,10})\\b.*");

  private enum Oddity {
    PART("Left out, as parts of a job that was swapped out"),
    NO_SUBMIT("Left out, with no submit time"),
    NEVER_RAN("Left out, with no run time or no processors"),
    TOO_WIDE("Left out, as wider than the machine"),
    NO_ASK("Given the log's longest time limit, as they asked for none"),
    OVERRAN("Cut off at the time they asked for");

    private final String words;

    Oddity(String words) {
      this.words = words;
    }
  }

  private record Entry(
      String id,
      long submit,
      long waited,
      long run,
      long width,
      long asked,
      String user,
      String type) {}

  private final Path file;
  private final SwfLine fields;
  private final Map<String, Long> header = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final Map<Oddity, Integer> oddities = new EnumMap<>(Oddity.class);
  private final List<Entry> entries = new ArrayList<>();
  private long longest;

  SwfReader(Path file) {
    this.file = file;
    this.fields = new SwfLine(file);
  }

  SwfFile read(OptionalInt given, DoubleConsumer progress) {
    readLines(progress);
    OptionalInt processors = given.isPresent() ? given : machine();
    entries.sort(Comparator.comparingLong(Entry::submit));
    List<Finished> jobs = new ArrayList<>();
    List<Long> waits = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.width > processors.orElse(MOST_PROCESSORS)) {
        count(Oddity.TOO_WIDE);
      } else {
        jobs.add(finished(entry));
        if (entry.waited >= 0) {
          waits.add(entry.waited);
        }
      }
    }
    if (jobs.isEmpty() && !oddities.isEmpty()) {
      throw new BadInputException(
          file, "none of its jobs can be replayed. " + String.join(" ", notes()));
    }
    Optional<Instant> zero =
        Optional.ofNullable(header.get("unixstarttime")).map(Instant::ofEpochSecond);
    return new SwfFile(
        new JobLog(jobs, processors, zero),
        waits.size() == jobs.size() ? waits : List.of(),
        notes());
  }

  private void readLines(DoubleConsumer progress) {
    try (var lines = new BufferedReader(TextFile.open(file, progress).reader())) {
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        if (line.stripLeading().startsWith(";")) {
          readComment(line.strip());
        } else if (!line.isBlank()) {
          fields.moveTo(number, line);
          readJob();
        }
      }
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }

  private void readComment(String comment) {
    Matcher fact = HEADER.matcher(comment);
    if (fact.matches()) {
      header.putIfAbsent(fact.group(1).toLowerCase(Locale.ROOT), Long.valueOf(fact.group(2)));
    }
  }

  private void readJob() {
    long requested = fields.number(Field.REQUESTED);
    long status = fields.number(Field.STATUS);
    var entry =
        new Entry(
            fields.text(Field.JOB),
            fields.number(Field.SUBMIT),
            fields.number(Field.WAIT),
            fields.number(Field.RUN),
            requested > 0 ? requested : fields.number(Field.ALLOCATED),
            fields.number(Field.ASKED),
            shared(fields.name(Field.USER)),
            shared(fields.name(Field.PROGRAM)));
    // Such a job also has a line for the whole of it.
    if (status >= 2 && status <= 4) {
      count(Oddity.PART);
    } else if (entry.submit < 0) {
      count(Oddity.NO_SUBMIT);
    } else if (entry.run <= 0 || entry.width <= 0) {
      count(Oddity.NEVER_RAN);
    } else if (entries.size() == MOST_JOBS) {
      throw fields.problem(
          String.format(Locale.ROOT, "a log may have up to %,d jobs. Split it.", MOST_JOBS));
    } else {
      entries.add(entry);
      longest = Math.max(longest, entry.asked > 0 ? entry.asked : entry.run);
    }
  }

  private Finished finished(Entry entry) {
    long asked = entry.asked;
    if (asked <= 0) {
      count(Oddity.NO_ASK);
      asked = Math.max(longest, header.getOrDefault("maxruntime", 0L));
    } else if (entry.run > asked) {
      count(Oddity.OVERRAN);
    }
    Job job = Job.plain(entry.id, entry.submit, (int) entry.width, asked, entry.user, entry.type);
    return new Finished(job, Math.min(entry.run, asked));
  }

  private OptionalInt machine() {
    long processors = header.getOrDefault("maxprocs", 0L);
    return processors == 0
        ? OptionalInt.empty()
        : OptionalInt.of((int) Math.min(processors, MOST_PROCESSORS));
  }

  private String shared(String name) {
    return names.computeIfAbsent(name, first -> first);
  }

  private void count(Oddity oddity) {
    oddities.merge(oddity, 1, Integer::sum);
  }

  private List<String> notes() {
    return oddities.entrySet().stream()
        .map(one -> String.format(Locale.ROOT, "%s: %,d.", one.getKey().words, one.getValue()))
        .toList();
  }
}
