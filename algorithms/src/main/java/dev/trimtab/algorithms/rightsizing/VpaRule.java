package dev.trimtab.algorithms.rightsizing;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The Kubernetes Vertical Pod Autoscaler with its defaults: its recommender and its updater. */
final class VpaRule implements Rule {
  private static final long SETTLED_SECONDS = Duration.ofHours(12).toSeconds();
  private static final double SIGNIFICANT_DIFFERENCE = 0.1;

  private final Map<String, VpaRecommender> recommenders = new ConcurrentHashMap<>();
  private final Map<String, Pod> pods = new ConcurrentHashMap<>();

  @Override
  public Optional<String> objection(History history) {
    return Optional.empty();
  }

  @Override
  public boolean forecasts() {
    return false;
  }

  @Override
  public Recommendation recommend(History history, Forecasts forecasts) {
    VpaRecommender recommender =
        recommenders.computeIfAbsent(
            history.name(), name -> new VpaRecommender(firstSample(history)));
    recommender.read(history.usage());
    return Recommendation.of(recommender::estimate);
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    Resources current = history.current();
    long age = history.now() - pod(history).started();
    if (!recommendation.admits(current)) {
      return Optional.empty();
    }
    if (difference(current, recommendation.target()) < SIGNIFICANT_DIFFERENCE) {
      return Optional.of("Its requests are within 10% of the VPA's target.");
    }
    return age < SETTLED_SECONDS
        ? Optional.of("Its requests are within the VPA's bounds, and under 12 hours old.")
        : Optional.empty();
  }

  /** A pod is as old as its samples, or as the last change of its requests that was seen. */
  private Pod pod(History history) {
    Pod pod = pods.get(history.name());
    if (pod == null || !pod.requests().equals(history.current())) {
      pod = new Pod(history.current(), pod == null ? firstSample(history) : history.now());
      pods.put(history.name(), pod);
    }
    return pod;
  }

  /** The two resources add up: 6% more CPU and 5% less memory make 11%. */
  private static double difference(Resources current, Resources target) {
    double sum = 0;
    for (Resource resource : Resource.values()) {
      sum += (double) Math.abs(resource.of(current) - resource.of(target)) / resource.of(current);
    }
    return sum;
  }

  private static long firstSample(History history) {
    return Arrays.stream(Resource.values())
        .flatMap(resource -> history.sampled(resource).stream())
        .mapToLong(series -> series.time(0))
        .min()
        .orElseThrow();
  }

  private record Pod(Resources requests, long started) {}
}
