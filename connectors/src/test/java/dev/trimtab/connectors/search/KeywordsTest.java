package dev.trimtab.connectors.search;

import static dev.trimtab.connectors.search.Sample.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.store.Page;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeywordsTest extends IndexFixture {
  @Test
  void aTitleMatchComesFirstAndAReviewMatchLast() {
    add(
        titled("title", "A long survey of every pulsar in the southern sky"),
        titled("team", "B").team("Pulsar group"),
        titled("summary", "C").summary("One pulsar."),
        titled("results", "D").results("A pulsar.", false),
        titled("review", "E").review("Pulsar, pulsar, pulsar."),
        titled("none", "F"));

    assertThat(find("pulsar")).containsExactly("title", "team", "summary", "results", "review");
  }

  @Test
  void bothWordsComeBeforeTheRareOneAndThatBeforeTheCommonOne() {
    add(
        titled("both", "Quasar survey"),
        titled("rare", "Quasar light"),
        titled("common1", "Soil survey"),
        titled("common2", "Bird survey"),
        titled("common3", "Ocean survey"));

    assertThat(find("survey quasar"))
        .containsExactly("both", "rare", "common3", "common2", "common1");
  }

  @Test
  void anExactMatchInAReviewComesBeforeARareMisspellingInATitle() {
    for (int i = 0; i < 30; i++) {
      add(titled("exact" + i, "X").review("A telescope."));
    }
    add(titled("one error", "Telescpe"), titled("two errors", "Telscpe"));

    assertThat(find("telescope")).hasSize(32).endsWith("exact0", "one error", "two errors");
  }

  @ParameterizedTest
  @CsvSource({
    "Simulating galaxies, galaxy",
    "Simulating galaxies, SIMULATIONS",
    "The Sun's corona, sun",
    "Schrödinger, schrodinger",
    "Schrodinger, Schrödinger",
    "Re\u0301seau, réseau",
    "ＧＰＵ kernels, gpu",
    "Simulation, simulatoin",
    "Simulation, zimulation",
    "Simulation, simmulaton",
    "Galaxy, galxy",
    "dark_matter, matter",
    "The Who, the",
    "星系演化的数值模拟, 数值模拟",
    "星系演化的数值模拟, 星",
    "星系演化的数值模拟, 拟",
    "星系演化的数值模拟, 星系演话",
    "基于GPU的深度学习, gpu",
    "基于GPU的深度学习, CPU深度学习"
  })
  void finds(String title, String query) {
    add(titled("it", title), titled("other", "Soil 土壤"));

    assertThat(find(query)).containsExactly("it");
  }

  @ParameterizedTest
  @CsvSource({"Survey 2026, 2027", "GPU, cpu", "Galaxy, gulixy", "关系与卫星, 星系", "The sun, the moon"})
  void doesNotFind(String title, String query) {
    add(titled("it", title));

    assertThat(find(query)).isEmpty();
  }

  @Test
  void aMixedQueryPrefersWhatHasBothLanguages() {
    add(titled("both", "GPU上的深度学习"), titled("chinese", "深度学习"), titled("part", "海洋深度"));

    assertThat(find("gpu 深度学习")).containsExactly("both", "chinese", "part");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "title:galaxy",
        "-galaxy",
        "NOT galaxy",
        "galaxy AND missing",
        "\"galaxy",
        "(galaxy^9~",
        "/galaxy/ *:* \\",
        "[galaxy TO zzz]",
        "galaxy reader:overseers"
      })
  void syntaxIsPlainText(String query) {
    add(titled("it", "Galaxy"), titled("other", "Soil"));

    assertThat(find(query)).containsExactly("it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", "*:*", "ga*", "?", "%", "/.*/"})
  void thereAreNoWildcards(String query) {
    add(titled("it", "Galaxy"));

    assertThat(find(query)).isEmpty();
  }

  @Test
  void withoutWordsTheNewestIsFirstAndPagesFollowOn() {
    add(titled("a", "A"), titled("b", "B"), titled("c", "C"));

    assertThat(find(" ")).containsExactly("c", "b", "a");
    assertThat(ids(index.search(OVERSEER, "", Conditions.NONE, new Page(1, 1))))
        .containsExactly("b");
    assertThat(index.search(OVERSEER, "", Conditions.NONE, new Page(9, Integer.MAX_VALUE)))
        .isEmpty();
  }

  @Test
  void highlightsAreTheTextAsItWasWritten() {
    add(titled("it", "<b>Galaxies</b> & 星系演化").summary("Soil.").review("Which galaxy?"));

    assertThat(highlights(OVERSEER, "galxy 星系演"))
        .containsExactly("title: <b>[Galaxies]</b> & [星系演]化", "reviews: Which [galaxy]?");
  }

  @Test
  void aLongTextIsCutBetweenWordsAroundItsFirstMatch() {
    add(titled("it", "X").summary("before ".repeat(100) + "quasar" + " after".repeat(100)));

    assertThat(highlights(OVERSEER, "quasar").get(0))
        .matches("summary: …(before ){8}\\[quasar\\]( after)+ …")
        .hasSizeLessThan(230);
  }

  @Test
  void anyMixOfScriptsFindsItselfAndKeepsItsText() {
    List<String> pieces =
        List.of(
            "a", "É", "e\u0301", "ß", "星", "𠀀", "😀", "ｶﾞ", "한", "ж", "'s", ":", "_", " ", "7");
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      String title =
          random.ints(30, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
      add(titled("it", title));

      assertThat(highlights(OVERSEER, title).get(0).replaceAll("[\\[\\]]", ""))
          .isEqualTo("title: " + title);
    }
  }
}
