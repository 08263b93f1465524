package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.models.Training;
import jakarta.ws.rs.WebApplicationException;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.OptimisticLockingException;
import org.camunda.bpm.engine.delegate.BpmnError;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Makes each of Trimtab's steps fail with a message that says what happened and what to do. Only
 * Trimtab's own words are passed on: a library's may quote a URL, a query or a password.
 */
final class PlainIncidents implements BeanPostProcessor {
  private static final Logger LOG = LoggerFactory.getLogger(PlainIncidents.class);
  private static final String RETRY = "Retry this step. If it fails again, cancel the run.";

  /** It has no cause, since Cockpit shows the stack trace too. */
  static final class StepFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    StepFailed(String message) {
      super(message, null, false, false);
    }
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    return bean instanceof JavaDelegate step && name.startsWith("trimtab") ? plain(step) : bean;
  }

  private static JavaDelegate plain(JavaDelegate step) {
    return execution -> {
      Place place = Place.of(execution); // After a failure, the database may no longer answer.
      try {
        step.execute(execution);
      } catch (BpmnError | OptimisticLockingException | WebApplicationException forTheEngine) {
        throw forTheEngine;
      } catch (Exception | LinkageError | OutOfMemoryError failure) {
        LOG.warn("A step of the instance {} failed", place.instance(), failure);
        throw new StepFailed(place.explain(failure));
      }
    };
  }

  /** Where a step failed. */
  record Place(String process, String activity, String instance, Optional<String> cluster) {
    static Place of(DelegateExecution execution) {
      return new Place(
          ((ExecutionEntity) execution).getProcessDefinition().getKey(),
          execution.getCurrentActivityName(),
          execution.getProcessInstanceId(),
          Optional.ofNullable(execution.getVariable("cluster")).map(String::valueOf));
    }

    String explain(Throwable failure) {
      return diagnose(failure)
          + (process.equals(Training.PROCESS)
              ? " Meanwhile, plans go on with the model in use, or with smoothing."
              : "");
    }

    private String diagnose(Throwable failure) {
      String step = "The step \"" + activity + "\"";
      String said = Objects.toString(failure.getMessage(), "").replaceFirst("\\.?$", ".");
      if (failure instanceof ClusterUnavailableException) {
        return "%s could not reach the cluster%s. %s Check its connectors on the Trimtab page, then retry this step. Nothing is changed twice."
            .formatted(step, cluster.map(name -> " '" + name + "'").orElse(""), said);
      }
      if (failure instanceof Refusal) {
        return said + " Correct the settings, restart and retry this step, or cancel the run.";
      }
      if (failure instanceof Impasse) {
        return said;
      }
      if (failure instanceof OutOfMemoryError) {
        return step + " ran out of memory. Give the server more, then retry this step.";
      }
      return "%s failed unexpectedly (%s). The server's log has the details, under %s. %s"
          .formatted(step, failure.getClass().getSimpleName(), instance, RETRY);
    }
  }
}
