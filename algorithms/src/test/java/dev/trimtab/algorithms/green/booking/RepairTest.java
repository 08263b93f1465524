package dev.trimtab.algorithms.green.booking;

import static dev.trimtab.algorithms.green.planning.Scene.NOW;
import static dev.trimtab.algorithms.green.planning.Scene.by;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.planning.Scene;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RepairTest {
  @Test
  void aJobThatWouldWaitTooLongForTheWholeClusterRunsOnHalfOfIt() {
    Job wide = job("wide", 8, 1, 1, by(3), Optional.of(new Scaling(1, 8, 0)));
    Epoch epoch = new Scene(8, 12).running(job("long", 2, 10)).waiting(wide, 12).epoch();

    List<Booking> booked = Repair.fit(epoch, List.of(new Booking(wide, NOW, 8, 3600)));

    assertThat(booked).containsExactly(new Booking(wide, NOW, 4, 7200));
  }
}
