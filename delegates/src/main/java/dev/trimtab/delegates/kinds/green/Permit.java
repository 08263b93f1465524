package dev.trimtab.delegates.kinds.green;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.trimtab.algorithms.jobs.Job;
import java.util.List;
import java.util.Optional;

/** What one action lets an epoch do. Times are in epoch seconds. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "to")
@JsonSubTypes({
  @JsonSubTypes.Type(Permit.Defer.class),
  @JsonSubTypes.Type(Permit.KeepDeferring.class),
  @JsonSubTypes.Type(Permit.DeferArrivals.class),
  @JsonSubTypes.Type(Permit.Sleep.class),
  @JsonSubTypes.Type(Permit.SteerBattery.class),
  @JsonSubTypes.Type(Permit.ChargeFromGrid.class)
})
sealed interface Permit {
  /** How its target fares with it, or without. */
  String describe(boolean given);

  /** One job: when it is to start, and the latest to which a replan may move that. */
  record Defer(long start, long latest, Optional<Integer> processors) implements Permit {
    @Override
    public String describe(boolean given) {
      return given
          ? "starts %s%s; by %s at the latest"
              .formatted(
                  Words.time(start),
                  processors.map(count -> " on " + Words.count(count, "processor")).orElse(""),
                  Words.time(latest))
          : "starts in its turn";
    }
  }

  /**
   * The jobs that an earlier epoch defers.
   *
   * @param within the longest wait, in seconds, of one that names none
   */
  record KeepDeferring(List<String> jobs, long within) implements Permit {
    @Override
    public String describe(boolean given) {
      return given ? "may go on waiting" : "start at once";
    }
  }

  /**
   * The jobs that are submitted in a span of time.
   *
   * @param known those of its first second that the plan has seen, and so decides on by itself
   */
  record DeferArrivals(long from, long until, List<String> known, long within) implements Permit {
    boolean covers(Job job) {
      return job.submit() >= from && job.submit() < until && !known.contains(job.id());
    }

    @Override
    public String describe(boolean given) {
      return given ? "may wait, if they come before " + Words.time(until) : "start at once";
    }
  }

  record Sleep() implements Permit {
    @Override
    public String describe(boolean given) {
      return given ? "sleeps while it is not needed" : "is left as it is";
    }
  }

  record SteerBattery() implements Permit {
    @Override
    public String describe(boolean given) {
      return given ? "gets a set-point for each slot" : "is left to itself";
    }
  }

  record ChargeFromGrid() implements Permit {
    @Override
    public String describe(boolean given) {
      return given ? "the grid may charge the battery" : "only the sun charges the battery";
    }
  }
}
