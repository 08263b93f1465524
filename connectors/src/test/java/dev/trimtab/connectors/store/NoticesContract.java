package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class NoticesContract extends StoreFixture {
  NoticesContract(DataSource empty) {
    super(empty);
  }

  @Test
  void noticesLeaveInOrderWhenDueAndOutliveTheStore() {
    Notice first = notice("first");
    Notice second = notice("second");
    store.outbox().add(first, NOW);
    store.outbox().add(second, NOW);
    Outbox outbox = Store.independent(database).outbox();

    assertThat(outbox.next("chat", NOW.minusSeconds(1))).isEmpty();
    assertThat(outbox.next("mail", NOW)).isEmpty();
    assertThat(outbox.next("chat", NOW)).contains(first);
    assertThat(outbox.pendingOn("chat", "topic")).containsExactly(second, first);
    outbox.postpone(first, 1, NOW.plusSeconds(10));
    assertThat(outbox.next("chat", NOW)).contains(second);
    outbox.end(second, Notice.End.SENT, NOW.plusSeconds(1));
    assertThat(outbox.lastSent("chat", "topic")).contains(NOW.plusSeconds(1));

    outbox.deleteBefore(NOW.plusSeconds(5));
    assertThat(outbox.lastSent("chat", "topic")).isEmpty();
    assertThat(outbox.next("chat", NOW.plusSeconds(10)).map(Notice::attempts)).contains(1);
  }

  @Test
  void oneNodeHoldsAChannelUntilItLetsGoOrItsTimeRunsOut() {
    Outbox outbox = store.outbox();
    outbox.addChannel("chat");
    outbox.addChannel("chat");
    Instant later = NOW.plusSeconds(60);

    assertThat(IntStream.range(0, 8).parallel().filter(node -> outbox.hold("chat", NOW, later)))
        .hasSize(1);
    assertThat(outbox.hold("chat", later, later.plusSeconds(60))).isTrue();
    outbox.tried("chat", later, Optional.of("It hung up."));
    outbox.release("chat", later);
    assertThat(outbox.channel("chat"))
        .contains(new ChannelState("chat", later, Optional.of(later), Optional.of("It hung up.")));
  }

  private static Notice notice(String id) {
    return new Notice(
        id, "chat", Notice.Event.PLAN_WAITING, "plan", Optional.empty(), Optional.of("topic"), 0);
  }
}
