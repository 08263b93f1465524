package dev.trimtab.algorithms.green.program;

import static dev.trimtab.algorithms.green.planning.Scene.hour;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.planning.Scene;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatingTest {
  @Test
  void aJobThatANearerStartCrowdsOutGetsItsRoomFirst() {
    Epoch epoch =
        new Scene(1, 12).waiting(job("long", 1, 4), 8).waiting(job("due", 1, 1), 1).epoch();
    List<Window> windows = Window.of(epoch);
    List<Booking> latest = windows.stream().map(one -> one.at(one.latest(1), 1)).toList();
    Booking[] wishes = {windows.get(0).at(hour(0), 1), windows.get(1).at(hour(1), 1)};

    assertThat(Seating.of(epoch, Choice.of(windows, latest), wishes))
        .extracting(Booking::start)
        .containsExactly(hour(2), hour(1));
  }
}
