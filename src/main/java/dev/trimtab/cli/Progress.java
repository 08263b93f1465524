package dev.trimtab.cli;

import java.util.function.DoubleConsumer;
import java.util.function.Function;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Help.Ansi;

/** A progress bar, which only a terminal gets. */
final class Progress {
  private static final int STEPS = 100;

  private Progress() {}

  /** Does work that reports the share done, from 0 to 1. */
  static <T> T during(String task, Function<DoubleConsumer, T> work) {
    if (!Ansi.AUTO.enabled()) {
      return work.apply(share -> {});
    }
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(STEPS)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(200)
            .continuousUpdate()
            .clearDisplayOnFinish()
            .build()) {
      return work.apply(share -> bar.stepTo((long) (share * STEPS)));
    }
  }
}
