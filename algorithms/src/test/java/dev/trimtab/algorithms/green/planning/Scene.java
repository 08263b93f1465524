package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An epoch that can be worked by hand: slots of an hour, servers of one processor that draw 1 kW at
 * work and nothing asleep, and forecasts that are given.
 */
public final class Scene {
  public static final long HOUR = 3600;

  /** 2024-06-03T00:00:00Z. */
  public static final long NOW = 1_717_372_800;

  static final String TYPE = "work";

  private final List<Waiting> waiting = new ArrayList<>();
  private final List<Started> running = new ArrayList<>();
  private final int hours;
  private Servers servers;
  private int epochHours;
  private int startWithin;
  private Battery battery = Battery.NONE;
  private double level;
  private Goal goal = Goal.GRID;
  private Feeds feeds = freshFeeds(NOW);
  private Epoch.Leave leave = Epoch.Leave.ALL;
  private double[] sun;
  private double[] price;
  private double[] smallJobs;

  public Scene(int servers, int hours) {
    this.servers = new Servers(servers, 1, 1000, 500, 0, 0, 0);
    this.hours = hours;
    epochHours = hours;
    sun = new double[hours];
    price = new double[hours];
    smallJobs = new double[hours];
  }

  public static long hour(double hours) {
    return NOW + Math.round(hours * HOUR);
  }

  /** It takes just the time that it asks for. */
  public static Job job(String id, int processors, double hours) {
    return job(id, processors, hours, hours, OptionalLong.empty(), Optional.empty());
  }

  public static Job job(
      String id,
      int processors,
      double hours,
      double askedHours,
      OptionalLong deadline,
      Optional<Scaling> scaling) {
    long asked = Math.round(askedHours * HOUR);
    return new Job(id, NOW, processors, asked, "", TYPE, hours * HOUR, 0, deadline, scaling);
  }

  public static OptionalLong by(double hours) {
    return OptionalLong.of(hour(hours));
  }

  /** Such as "a at 2.5 on 4", in hours and processors. */
  public static List<String> starts(EpochPlan plan) {
    return plan.timetable().bookings().stream()
        .map(
            one ->
                "%s at %s on %d"
                    .formatted(
                        one.job().id(), (one.start() - NOW) / (double) HOUR, one.processors()))
        .toList();
  }

  static Feeds freshFeeds(long now) {
    Series fresh = Series.of(new long[] {now - 2 * HOUR, now - HOUR}, new double[] {0, 0});
    return new Feeds(fresh, fresh, fresh);
  }

  static RunTimes sizeIsSeconds() {
    return new RunTimes(new Priors(Map.of(TYPE, 1.0)));
  }

  public Scene waiting(Job job, double latestHour) {
    return waiting(job, 0, latestHour);
  }

  public Scene waiting(Job job, double earliestHour, double latestHour) {
    waiting.add(new Waiting(job, hour(earliestHour), hour(latestHour)));
    return this;
  }

  public Scene running(Job job) {
    running.add(new Started(job, NOW, job.processors()));
    return this;
  }

  public Scene servers(Servers others) {
    servers = others;
    return this;
  }

  public Scene epochHours(int length) {
    epochHours = length;
    return this;
  }

  public Scene sun(double... kw) {
    sun = kw;
    return this;
  }

  /** Sets the goal to cost too. */
  public Scene price(double... perKwh) {
    price = perKwh;
    goal = Goal.COST;
    return this;
  }

  public Scene goal(Goal other) {
    goal = other;
    return this;
  }

  public Scene smallJobs(int mayWaitHours, double... processors) {
    startWithin = mayWaitHours;
    smallJobs = processors;
    return this;
  }

  public Scene battery(Battery other, double kwh) {
    battery = other;
    level = kwh;
    return this;
  }

  public Scene feeds(Feeds others) {
    feeds = others;
    return this;
  }

  public Scene leave(Epoch.Leave other) {
    leave = other;
    return this;
  }

  public Epoch epoch() {
    Site site =
        new Site(
            servers,
            Duration.ofHours(1),
            Duration.ofHours(epochHours),
            Duration.ofHours(startWithin),
            Arrays.stream(sun).max().orElse(0),
            battery);
    return new Epoch(
        NOW, site, goal, feeds, level, waiting, running, List.of(), sizeIsSeconds(), leave);
  }

  public Outlook outlook() {
    return new Outlook(new Slots(NOW, HOUR, hours), sun, price, price, smallJobs);
  }

  public EpochPlan plan(GreenMethod method) {
    return EpochPlanning.plan(epoch(), outlook(), method);
  }
}
