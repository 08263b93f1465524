package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.EnergySplit;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Settlement;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.SeenJob;
import dev.trimtab.connectors.store.Sightings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What an epoch really saved. It counts the work that was done while it was in force, beside the
 * same work done as early as it could have been. So work that is merely put off saves nothing, and
 * back-to-back epochs count each second of a job once.
 *
 * @param jobs all that ran from the earliest of the deferrals' own starts on
 * @param levels the battery's, oldest first
 */
record Reckoning(
    Site site,
    long from,
    long until,
    List<SeenJob> jobs,
    List<Deferral> deferrals,
    List<Sightings.Level> levels) {
  /** Both accounts, each charged for what it leaves less in the battery than the other. */
  record Accounts(EnergySplit atOnce, EnergySplit real) {}

  /** The part of a deferred job's run that falls in the epoch, as it ran and as it could have. */
  private record Shift(Ran real, Booking wish) {}

  Accounts accounts(Feeds feeds, boolean steered) {
    Map<String, Deferral> byTarget =
        deferrals.stream().collect(toMap(Deferral::target, deferral -> deferral));
    List<Ran> fixed = new ArrayList<>();
    List<Shift> shifts = new ArrayList<>();
    for (SeenJob job : jobs) {
      long start = job.startedAt().orElse(until);
      long end = Math.min(until, job.endedAt().orElse(until));
      Optional<Deferral> deferral =
          Optional.ofNullable(byTarget.get(job.target()))
              .filter(one -> one.submit() == job.job().submit());
      long cut = deferral.isPresent() ? Math.min(end, Math.max(from, start)) : end;
      if (start < cut) {
        fixed.add(new Ran(job.job(), start, cut, job.processors()));
      }
      if (cut < end) {
        shifts.add(
            shift(new Ran(job.job(), cut, end, job.processors()), start, deferral.orElseThrow()));
      }
    }
    shifts.sort(Comparator.comparingLong(shift -> shift.wish().start()));
    long first = shifts.stream().mapToLong(shift -> shift.wish().start()).reduce(from, Math::min);
    Slots slots = Slots.covering(first, until, site.slot().toSeconds());
    Outlook outlook = Outlooks.recorded(site, feeds, slots);

    List<Ran> real = new ArrayList<>(fixed);
    shifts.forEach(shift -> real.add(shift.real()));
    Settlement asRun = settle(outlook, real, steered ? slots.count() : slots.indexOf(from));
    Settlement atOnce = settle(outlook, atOnce(first, fixed, shifts), slots.indexOf(from));
    return new Accounts(
        atOnce.beside(asRun, outlook).split(), asRun.beside(atOnce, outlook).split());
  }

  private Shift shift(Ran part, long jobStart, Deferral deferral) {
    Job job = part.job();
    int asked = Math.min(job.processors(), site.servers().processors());
    double stretch = job.scaling().map(law -> law.stretch(part.processors(), asked)).orElse(1.0);
    long start =
        Math.min(jobStart, deferral.ownStart()) + Math.round((part.start() - jobStart) * stretch);
    long seconds = Math.max(1, Math.round((part.end() - part.start()) * stretch));
    return new Shift(part, new Booking(job, start, asked, seconds));
  }

  /** Each deferred job takes the first room that the others left. */
  private List<Ran> atOnce(long first, List<Ran> fixed, List<Shift> shifts) {
    Capacity capacity = new Capacity(first, site.servers().processors());
    for (Ran run : fixed) {
      long start = Math.max(first, run.start());
      if (start < run.end()) {
        capacity.take(new Booking(run.job(), start, run.processors(), run.end() - start));
      }
    }
    List<Ran> runs = new ArrayList<>(fixed);
    for (Shift shift : shifts) {
      Optional<Booking> room = capacity.earliest(shift.wish(), shift.real().start());
      room.ifPresent(capacity::take);
      runs.add(room.map(Booking::run).orElse(shift.real()));
    }
    return runs;
  }

  /** For the first slots the battery does as it was seen to; then it is left to itself. */
  private Settlement settle(Outlook outlook, List<Ran> runs, int slotsAsSeen) {
    Slots slots = outlook.slots();
    List<BatteryOrder> orders =
        IntStream.range(0, slots.count())
            .mapToObj(
                slot -> {
                  double level = levelAt(slots.end(slot));
                  return slot < slotsAsSeen ? new BatteryOrder(level, level) : BatteryOrder.FOLLOW;
                })
            .toList();
    return new Settlement(Balances.of(site, levelAt(slots.from()), outlook, runs, orders), 0);
  }

  /** Between two readings, on the line that joins them. */
  private double levelAt(long time) {
    if (levels.isEmpty() || !site.battery().exists()) {
      return 0;
    }
    Sightings.Level before = levels.get(0);
    for (Sightings.Level after : levels) {
      if (after.readAt() >= time) {
        long span = after.readAt() - before.readAt();
        double share = span == 0 ? 1 : (double) (time - before.readAt()) / span;
        return held(before.kwh() + share * (after.kwh() - before.kwh()));
      }
      before = after;
    }
    return held(before.kwh());
  }

  private double held(double kwh) {
    return Math.max(0, Math.min(site.battery().capacityKwh(), kwh));
  }
}
