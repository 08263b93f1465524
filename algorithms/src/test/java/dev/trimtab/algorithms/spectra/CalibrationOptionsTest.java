package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.spectra.Receiver.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationOptionsTest {
  @Test
  void byDefaultEveryPairIsTaOnItsOwnChannelsInTheLsrk() {
    CalibrationOptions options = CalibrationOptions.of(Map.of("tsys", " "));

    assertThat(options).isEqualTo(CalibrationOptions.defaults());
    assertThat(options.scans().admits(152)).isTrue();
    assertThat(options)
        .extracting(
            CalibrationOptions::scale, CalibrationOptions::frame, CalibrationOptions::smooth)
        .containsExactly(Scale.TA, Frame.LSRK, 1);
  }

  @Test
  void readsListsAndShortWordsAndComesBackFromItsTexts() {
    CalibrationOptions options = options("scan=6,10-13 frame=BARY average=polarizations");

    assertThat(IntStream.range(0, 20).filter(options.scans()::admits))
        .containsExactly(6, 10, 11, 12, 13);
    assertThat(options.frame()).isEqualTo(Frame.BARYCENTRIC);
    assertThat(options.averagePolarisations()).isTrue();
    assertThat(options.averageFeeds()).isFalse();
    assertThat(CalibrationOptions.of(options.texts())).isEqualTo(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tsys=NaN | tsys cannot be \"NaN\". Give a temperature",
        "tsys=0 | tsys cannot be",
        "tau=0,01 | tau cannot be",
        "scan=9-3 | scan cannot be \"9-3\"",
        "scan=, | scan cannot be",
        "smooth=2.5 | smooth cannot be",
        "scale=jy | needs the zenith opacity",
        "scale=ta* | needs the zenith opacity",
        "scale=tmb | Give one of ta, ta*, jy.",
        "flag=yes | Give auto, or channels",
        "restfreq=4829659400 | Give MHz",
        "tsyss=1 | tsyss is no option"
      })
  void saysWhatToGive(String text, String message) {
    assertThatThrownBy(() -> options(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theOptionPicksTheTelescopeBeforeTheFileDoes() {
    var big = new Telescope(List.of("BIG_DISH"), null, null, 1.0, Map.of("tcal", "TDIODE"));
    var small = new Telescope(null, null, null, 2.0, null);
    var telescopes = new Telescopes(Map.of("big", big, "small", small));

    assertThat(telescopes.choose(options(""), "big_dish ").column("TCAL")).isEqualTo("TDIODE");
    assertThat(telescopes.choose(options("telescope=SMALL"), "BIG_DISH")).isEqualTo(small);
    assertThat(telescopes.choose(options(""), "other")).isEqualTo(Telescope.UNKNOWN);
    assertThatThrownBy(() -> telescopes.choose(options("telescope=other"), "big"))
        .hasMessageContaining("Give one of big, small");
  }
}
