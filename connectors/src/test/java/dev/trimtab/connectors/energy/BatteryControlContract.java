package dev.trimtab.connectors.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What every battery's controller does. Each test starts with one that is not full. */
public abstract class BatteryControlContract {
  protected abstract BatteryControl control();

  protected abstract Battery battery();

  /** On the controller's clock. */
  protected abstract Instant now();

  protected abstract void advance(Duration time);

  protected abstract void disconnect();

  @Test
  void startsWithALevelAndNoSetPoint() {
    BatteryControl.Status status = control().read();

    assertThat(status.levelKwh()).isBetween(0.0, battery().capacityKwh());
    assertThat(status.inForce()).isEmpty();
  }

  @Test
  void aSetPointTakesThePlaceOfTheLast() {
    var hold = new SetPoint(0, new BatteryOrder(0, 1.5), now().plusSeconds(900));

    control().send(fill(Duration.ofHours(1)));
    control().send(hold);

    assertThat(control().read().inForce()).contains(hold);
  }

  @Test
  void chargesWhenToldTo() {
    double before = control().read().levelKwh();

    control().send(fill(Duration.ofHours(1)));
    advance(Duration.ofMinutes(30));

    assertThat(control().read().levelKwh())
        .isGreaterThan(before)
        .isLessThanOrEqualTo(Math.min(battery().capacityKwh(), before + battery().maxKw() / 2));
  }

  @Test
  void aSetPointLapsesByItself() {
    control().send(fill(Duration.ofMinutes(15)));
    advance(Duration.ofMinutes(16));

    assertThat(control().read().inForce()).isEmpty();
  }

  @Test
  void canBeReleasedTwice() {
    control().send(fill(Duration.ofHours(1)));

    control().release();
    control().release();

    assertThat(control().read().inForce()).isEmpty();
  }

  @Test
  void silenceIsNeverAnEmptyBattery() {
    SetPoint setPoint = fill(Duration.ofHours(1));
    disconnect();

    assertThatThrownBy(control()::read).isInstanceOf(ClusterUnavailableException.class);
    assertThatThrownBy(() -> control().send(setPoint))
        .isInstanceOf(ClusterUnavailableException.class);
    assertThatThrownBy(control()::release).isInstanceOf(ClusterUnavailableException.class);
  }

  private SetPoint fill(Duration time) {
    double full = battery().capacityKwh();
    return new SetPoint(battery().maxKw(), new BatteryOrder(full, full), now().plus(time));
  }
}
