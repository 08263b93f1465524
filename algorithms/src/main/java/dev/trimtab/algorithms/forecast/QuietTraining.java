package dev.trimtab.algorithms.forecast;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;

/** Keeps Deeplearning4j's chatter out of a command's output. Logback finds it as a service. */
public final class QuietTraining extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    loggers.getLogger("org.deeplearning4j").setLevel(Level.WARN);
    loggers.getLogger("org.nd4j").setLevel(Level.WARN);
    loggers.getLogger("smile").setLevel(Level.ERROR);
    return ExecutionStatus.INVOKE_NEXT_IF_ANY;
  }
}
