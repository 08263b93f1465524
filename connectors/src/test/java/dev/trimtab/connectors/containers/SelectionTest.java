package dev.trimtab.connectors.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
  @Test
  void orderAndSpacesDoNotMatter() {
    assertThat(parse(" shop ", "tier == front , app.kubernetes.io/name=web"))
        .isEqualTo(parse("shop", "app.kubernetes.io/name=web,tier=front"))
        .hasToString("namespace shop,app.kubernetes.io/name=web,tier=front");
  }

  @Test
  void blankFieldsSelectEverything() {
    assertThat(parse("", " ")).isEqualTo(Selection.EVERYTHING).hasToString("");
  }

  @Test
  void aLabelCalledNamespaceIsNotANamespace() {
    assertThat(parse("", "namespace=shop").toString()).isNotEqualTo(parse("shop", "").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "=web", "app!=web", "a=b,", "a=b c=d", "app in (a,b)", "a=b=c"})
  void aMalformedSelectorGetsAnExample(String selector) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("", selector))
        .withMessageContaining("app=web,tier=front");
  }

  @Test
  void aLabelCannotHaveTwoValues() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("", "app=web,app=api"))
        .withMessageContaining("gives app two values");
  }

  @Test
  void aListIsNotANamespace() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("shop,platform", ""))
        .withMessageContaining("Give one name");
  }

  private static Selection parse(String namespace, String selector) {
    return Selection.parse(Optional.of(namespace), Optional.of(selector));
  }
}
