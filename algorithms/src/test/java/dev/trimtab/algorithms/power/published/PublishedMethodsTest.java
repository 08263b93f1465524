package dev.trimtab.algorithms.power.published;

import static dev.trimtab.algorithms.power.Rack.FREE;
import static dev.trimtab.algorithms.power.Rack.SMALL;
import static dev.trimtab.algorithms.power.Rack.in;
import static dev.trimtab.algorithms.power.Rack.only;
import static dev.trimtab.algorithms.power.Rack.routes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.Rack;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.hosting.Choice;
import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.hosting.Offer;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PublishedMethodsTest {
  private final Rack rack = new Rack();

  @Test
  void novasWeighersGiveTheKnownWeights() {
    List<Offer> offers =
        List.of(offer("a", new Size(20, 64, 500)), offer("b", new Size(40, 48, 500)));

    assertThat(Nova.SPREADING.weights(offers)).containsExactly(2.5, 2.75);
    assertThat(Nova.SPREADING.best(offers).host().name()).isEqualTo("b");
    assertThat(Nova.PACKING.best(offers).host().name()).isEqualTo("a");
  }

  @Test
  void novaIgnoresPowerAndNeverMigrates() {
    Fleet fleet =
        rack.host("hot", 900)
            .host("cool", 200)
            .free("cool", new Size(99, 99, 0))
            .vm("x", "hot", 4)
            .fleet();

    assertThat(hosts(Nova.SPREADING, fleet, Needs.NONE)).containsExactly("hot", "hot");
    assertThat(hosts(Nova.SPREADING, fleet, in(Group.Policy.SOFT_ANTI_AFFINITY)))
        .containsExactly("hot", "hot");
    assertThat(Nova.SPREADING.moves(fleet, FREE).moves()).isEmpty();
    assertThat(Nova.SPREADING.moves(fleet, FREE).skipped())
        .extracting(Skip::target)
        .containsExactly("hot");
  }

  @Test
  void aSoftGroupWeighsAsMuchAsOneResource() {
    Fleet fleet = rack.host("a", 200).host("b", 200).free("b", new Size(200, 200, 0)).fleet();

    assertThat(hosts(Nova.SPREADING, fleet, in(Group.Policy.SOFT_ANTI_AFFINITY)))
        .containsExactly("a", "b");
  }

  @Test
  void ecprfCreatesOnTheLowestForecastWhateverTheVmAdds() {
    rack.host("a", 799).host("b", forecast(500, 850, true));
    assertThat(hosts(new Ecprf(), rack.fleet(), Needs.NONE)).containsExactly("a", "a");

    assertThat(new Ecprf().forNew(rack.fleet(), SMALL, only("b"), 1))
        .containsExactly(
            new Choice.NoHost(
                Map.of("is not under its power limit", 1, "is outside its zone or aggregates", 1)));
  }

  @Test
  void ecprfMovesUntilTheDropCoversTheExcessAndCanJustMoveTheHotSpot() {
    rack.host("hot", 860).host("warm", 780).host("warmer", 790);
    rack.vm("x", "hot", 4).vm("y", "hot", 3).vm("z", "hot", 2);

    Moves moves = new Ecprf().moves(rack.fleet(), FREE);

    assertThat(routes(moves)).containsExactly("x>warm", "y>warm");
    assertThat(moves.moves()).extracting(Move::wattsOn).containsExactly(40.0, 30.0);
  }

  @Test
  void onlyEcprfActsOnAForecastAndOnlyOnATrustedOne() {
    rack.host("a", forecast(790, 820, true)).host("b", 200).vm("x", "a", 4);
    assertThat(routes(new Ecprf().moves(rack.fleet(), FREE))).containsExactly("x>b");
    assertThat(new Reactive().moves(rack.fleet(), FREE)).isEqualTo(Moves.NONE);

    rack.host("a", forecast(790, 820, false));
    assertThat(new Ecprf().moves(rack.fleet(), FREE)).isEqualTo(Moves.NONE);
  }

  @Test
  void reactiveMovesTheBusiestVmThatTheCoolestHostCanTake() {
    rack.host("hot", 860).host("a", 765).host("b", 775);
    rack.vm("x", "hot", 4).vm("y", "hot", 3).vm("z", "hot", 2);

    Moves moves = new Reactive().moves(rack.fleet(), FREE);

    assertThat(routes(moves)).containsExactly("y>a", "z>b");
    assertThat(moves.skipped())
        .containsExactly(new Skip("hot", "No VM that may move fits another host."));
  }

  @ParameterizedTest
  @EnumSource(names = {"ECPRF", "REACTIVE"})
  void staysWithinRoomAndLeeway(VmMethod method) {
    rack.host("hot", 1000)
        .unread("dark")
        .host("closed", 200)
        .status("closed", Host.Status.DISABLED);
    rack.host("small", 210).free("small", SMALL).host("large", 500);
    rack.vm("held", "hot", 4).vm("x", "hot", 3).vm("y", "hot", 2).vm("z", "hot", 1);

    Moves moves =
        method.relief().moves(rack.fleet(), new Leeway(2, Map.of("held", "It just moved.")));

    assertThat(routes(moves)).containsExactly("x>small", "y>large");
    assertThat(moves.skipped())
        .containsExactly(new Skip("held", "It just moved."), new Skip("hot", "The plan is full."));
  }

  private static HostPower forecast(double watts, double forecast, boolean trusted) {
    return new HostPower(800, watts, OptionalDouble.of(forecast), trusted, Rack.CURVE);
  }

  private static Offer offer(String name, Size free) {
    return new Offer(
        Rack.plainHost(name, free, Host.Status.OPEN),
        forecast(0, 0, false),
        free,
        0,
        0,
        0,
        0,
        0,
        0);
  }

  private static List<String> hosts(HostChoice choice, Fleet fleet, Needs needs) {
    return choice.forNew(fleet, SMALL, needs, 2).stream()
        .map(found -> ((Choice.Found) found).host())
        .toList();
  }
}
