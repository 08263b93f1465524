import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.zaxxer.hikari.HikariDataSource;
import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Grant;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Results;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.algorithms.projects.statistics.ProjectStatistics;
import dev.trimtab.connectors.search.Conditions;
import dev.trimtab.connectors.search.ProjectIndex;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.Store;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** Times searches of 2,000 and 20,000 generated projects: in the index, by SQL, and over REST. */
public final class ProjectSearch {
  private static final Page PAGE = new Page(20, 0);
  private static final Viewer OVERSEER = new Viewer("operator", Set.of("operators"), true);
  private static final Viewer APPLICANT = new Viewer("applicant0", Set.of("applicants"), false);
  private static final Random RANDOM = new Random(1);
  private static final Zipf ENGLISH = new Zipf(100_000, ProjectSearch::englishWord);
  private static final Zipf HAN = new Zipf(3_000, rank -> Character.toString(0x4e00 + rank));
  private static final Zipf CHINESE =
      new Zipf(20_000, rank -> HAN.next() + HAN.next() + (rank % 4 == 3 ? HAN.next() : ""));
  private static final Zipf FIELDS = new Zipf(30, rank -> englishWord(1000));

  record Query(String words, Conditions conditions) {}

  public static void main(String[] arguments) throws Exception {
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.ERROR);
    Path folder = Files.createTempDirectory("project-search");
    try {
      List<Path> data = List.of(folder.resolve("few"), folder.resolve("many"));
      System.out.println("| | 2,000 projects | 20,000 projects | Ratio |\n|---|---|---|---|");
      try (Database few = new Database(data.get(0), 2_000);
          Database many = new Database(data.get(1), 20_000)) {
        inTheIndex(few, many);
      }
      try (Served few = new Served(data.get(0));
          Served many = new Served(data.get(1))) {
        overRest(few, many);
      }
    } finally {
      FileSystemUtils.deleteRecursively(folder);
    }
  }

  private static void inTheIndex(Database few, Database many) {
    few.build();
    double fewMillis = few.build();
    double before = heapMegabytes();
    report("Building the index", fewMillis, many.build());
    System.out.printf("| Its heap | | %.0f MB | |%n", heapMegabytes() - before);
    for (Viewer viewer : List.of(OVERSEER, APPLICANT)) {
      compare(
          "Index, " + (viewer.oversees() ? "overseer" : "applicant"),
          few,
          many,
          600,
          (database, query) ->
              database.index.search(viewer, query.words(), query.conditions(), PAGE));
    }
    compare("SQL `ILIKE`, overseer", few, many, 8, Database::like);
    compare(
        "Statistics, overseer",
        few,
        many,
        20,
        (database, query) ->
            ProjectStatistics.of(database.index.readBy(OVERSEER, Conditions.NONE)));
    compare("A change, then a search", few, many, 30, Database::changeAndSearch);
  }

  private static void overRest(Served few, Served many) throws Exception {
    few.await();
    many.await();
    compare("REST, overseer", few, many, 250, (server, query) -> server.search(OVERSEER, query));
    compare("REST, applicant", few, many, 250, (server, query) -> server.search(APPLICANT, query));
  }

  /** Means, after as many to warm up. The sizes take turns, on queries that are drawn afresh. */
  private static <T> void compare(
      String label, T few, T many, int queries, BiConsumer<T, Query> search) {
    double[] millis = new double[2];
    for (int number = -queries; number < queries; number++) {
      Query query = query();
      for (int turn = 0; turn < 2; turn++) {
        int size = (number + turn) & 1;
        long start = System.nanoTime();
        search.accept(size == 0 ? few : many, query);
        millis[size] += number < 0 ? 0 : (System.nanoTime() - start) / 1e6 / queries;
      }
    }
    report(label, millis[0], millis[1]);
  }

  private static double heapMegabytes() {
    System.gc();
    return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
  }

  private static void report(String label, double few, double many) {
    System.out.printf("| %s | %,.2f ms | %,.2f ms | %.2f |%n", label, few, many, many / few);
  }

  /** One to three words. A fifth are Chinese, a fifth of the rest mistyped; 40% have a condition. */
  private static Query query() {
    boolean isChinese = RANDOM.nextInt(5) == 0;
    String words =
        Stream.generate(() -> isChinese ? CHINESE.next() : perhapsMistyped(ENGLISH.next()))
            .limit(1 + RANDOM.nextInt(3))
            .collect(Collectors.joining(" "));
    int kind = RANDOM.nextInt(10);
    LocalDate from = LocalDate.of(2022, 1, 1).plusDays(RANDOM.nextInt(1500));
    return new Query(
        words,
        new Conditions(
            Optional.of(ProjectState.FINISHED).filter(any -> kind == 0),
            Optional.of(FIELDS.next()).filter(any -> kind == 1),
            Optional.of("mentor" + RANDOM.nextInt(100)).filter(any -> kind == 2),
            Optional.of(from).filter(any -> kind == 3),
            Optional.of(from.plusYears(1)).filter(any -> kind == 3),
            false));
  }

  private static String perhapsMistyped(String word) {
    StringBuilder typed = new StringBuilder(word);
    if (RANDOM.nextInt(5) == 0) {
      typed.setCharAt(RANDOM.nextInt(word.length()), (char) ('a' + RANDOM.nextInt(26)));
    }
    return typed.toString();
  }

  /** Letters about as frequent as in English. Common words are shorter. */
  private static String englishWord(int rank) {
    String consonants = "tttnnnssshhrrrddllcmwfgypbvk";
    String vowels = "eeeeaaaooiiu";
    int length = 3 + (int) Math.log10(rank + 1) + RANDOM.nextInt(5);
    StringBuilder word = new StringBuilder();
    while (word.length() < length) {
      String letters = RANDOM.nextInt(5) < 2 ? vowels : consonants;
      word.append(letters.charAt(RANDOM.nextInt(letters.length())));
    }
    return word.toString();
  }

  /** About 200 words. Half are finished, and half of those published. */
  private static Project project(int number, int of) {
    Zipf language = RANDOM.nextInt(5) == 0 ? CHINESE : ENGLISH;
    Instant made = Instant.parse("2022-01-01T00:00:00Z").plusSeconds(157_680_000L * number / of);
    LocalDate start = LocalDate.ofInstant(made, ZoneOffset.UTC).plusDays(30);
    String mentor = "mentor" + RANDOM.nextInt(100);
    Share share = new Share(8, 32, 1000);
    List<String> team = Stream.generate(() -> englishWord(100)).limit(3).toList();
    Application application =
        new Application(
            text(language, 7),
            text(language, 100),
            FIELDS.next(),
            team,
            mentor,
            start,
            start.plusDays(180),
            "demo",
            share);
    Project project =
        Project.draft("p" + number, "applicant" + number % (of / 4), made, application)
            .alsoAsking(Set.of(mentor), Set.of("college-reviewers"))
            .withEvent(new ProjectEvent(made, ProjectEvent.Kind.SUBMITTED, "", "", ""));
    for (int day = 1; day <= 3; day++) {
      var kind = day < 3 ? ProjectEvent.Kind.ENDORSED : ProjectEvent.Kind.APPROVED;
      Instant at = made.plus(Duration.ofDays(day));
      project = project.withEvent(new ProjectEvent(at, kind, mentor, "mentor", text(language, 20)));
    }
    return RANDOM.nextBoolean()
        ? project.withState(ProjectState.APPROVED)
        : project
            .withState(ProjectState.FINISHED)
            .withGrant(new Grant("project-" + number, share, share))
            .withResults(new Results(text(language, 60), RANDOM.nextBoolean()));
  }

  private static String text(Zipf language, int words) {
    return Stream.generate(language::next)
        .limit(words)
        .collect(Collectors.joining(language == CHINESE ? "" : " "));
  }

  /** The word of rank r is drawn in proportion to 1/r. */
  private static final class Zipf {
    private final List<String> words;
    private final double[] upTo;

    Zipf(int size, IntFunction<String> word) {
      words = IntStream.range(0, size).mapToObj(word).toList();
      upTo = IntStream.rangeClosed(1, size).mapToDouble(rank -> 1.0 / rank).toArray();
      Arrays.parallelPrefix(upTo, Double::sum);
    }

    String next() {
      int place = Arrays.binarySearch(upTo, RANDOM.nextDouble() * upTo[upTo.length - 1]);
      return words.get(place < 0 ? -place - 1 : place);
    }
  }

  /** H2 in a file, as the server has it. */
  private static final class Database implements AutoCloseable {
    private final HikariDataSource source = new HikariDataSource();
    private final Store store;
    private ProjectIndex index;

    Database(Path data, int size) {
      source.setJdbcUrl("jdbc:h2:file:" + data.resolve("trimtab"));
      Store.migrate(source);
      store = Store.independent(source);
      for (int first = 0; first < size; first += 500) {
        IntStream batch = IntStream.range(first, first + 500);
        store.run(() -> batch.forEach(number -> store.projects().add(project(number, size))));
      }
    }

    double build() {
      long start = System.nanoTime();
      index = new ProjectIndex(store.projects());
      index.search(OVERSEER, "", Conditions.NONE, PAGE);
      return (System.nanoTime() - start) / 1e6;
    }

    /** Ranks by how many of the words occur. It has no conditions, stems, typos or highlights. */
    void like(Query query) {
      Object[] patterns = Stream.of(query.words().split(" ")).map(w -> "%" + w + "%").toArray();
      String score =
          Stream.of(patterns)
              .map(pattern -> "case when document ilike ? then 1 else 0 end")
              .collect(Collectors.joining(" + "));
      String sql =
          "select id, %s score from trimtab_project order by score desc, revision desc limit 20";
      Jdbi.create(source)
          .useHandle(handle -> handle.select(sql.formatted(score), patterns).mapToMap().list());
    }

    void changeAndSearch(Query query) {
      store.projects().change("p" + RANDOM.nextInt(2000), project -> project);
      index.search(OVERSEER, query.words(), query.conditions(), PAGE);
    }

    @Override
    public void close() {
      source.close();
    }
  }

  /** {@code trimtab serve} in a process of its own. */
  private static final class Served implements AutoCloseable {
    private static final HttpClient HTTP =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Path data;
    private final Process process;
    private final Properties passwords = new Properties();
    private String address;

    Served(Path data) throws IOException {
      this.data = data;
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.trimtab.cli.Main"));
      command.addAll(List.of("serve", "--port", "0", "--data", data.toString()));
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    void await() throws IOException {
      String banner = "Trimtab is running at ";
      address =
          process.inputReader().lines().filter(line -> line.startsWith(banner)).findFirst()
              .orElseThrow(() -> new IllegalStateException("The server did not start."))
              .substring(banner.length());
      try (var file = Files.newBufferedReader(data.resolve("initial-passwords"))) {
        passwords.load(file);
      }
      String login = APPLICANT.login();
      passwords.setProperty(login, UUID.randomUUID().toString());
      String user =
          "{\"profile\":{\"id\":\"%s\"},\"credentials\":{\"password\":\"%s\"}}"
              .formatted(login, passwords.getProperty(login));
      send("admin", "POST", "/engine-rest/user/create", user);
      send("admin", "PUT", "/engine-rest/group/applicants/members/" + login, "");
    }

    void search(Viewer viewer, Query query) {
      Conditions conditions = query.conditions();
      String path =
          "/api/projects?limit=%d&q=%s&state=%s&field=%s&mentor=%s&from=%s&to=%s"
              .formatted(
                  PAGE.limit(),
                  URLEncoder.encode(query.words(), UTF_8),
                  conditions.state().map(ProjectState::label).orElse(""),
                  conditions.field().orElse(""),
                  conditions.mentor().orElse(""),
                  conditions.from().map(LocalDate::toString).orElse(""),
                  conditions.to().map(LocalDate::toString).orElse(""));
      send(viewer.login(), "GET", path, "");
    }

    private void send(String user, String method, String path, String body) {
      byte[] login = (user + ":" + passwords.getProperty(user)).getBytes(UTF_8);
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(address + path))
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .header("Content-Type", "application/json")
              .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login))
              .build();
      HttpResponse<String> reply;
      try {
        reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
      if (reply.statusCode() >= 300) {
        throw new IllegalStateException(path + " gave " + reply.statusCode() + ": " + reply.body());
      }
    }

    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }
}
