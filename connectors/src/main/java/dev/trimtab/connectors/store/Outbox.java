package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Notices on their way out. Only the node that holds a channel changes its notices. */
public final class Outbox {
  private static final String PENDING =
      "select * from trimtab_notice where channel = ? and state = 'PENDING'";

  private final Sql sql;

  Outbox(Sql sql) {
    this.sql = sql;
  }

  public void add(Notice notice, Instant due) {
    sql.update(
        "insert into trimtab_notice (id, channel, event, subject, cluster, topic, due_at)"
            + " values (?, ?, ?, ?, ?, ?, ?)",
        notice.id(),
        notice.channel(),
        notice.event(),
        notice.subject(),
        text(notice.cluster()),
        text(notice.topic()),
        due);
  }

  /** The oldest that is due. */
  public Optional<Notice> next(String channel, Instant now) {
    return sql.find(
        Notice.class, PENDING + " and due_at <= ? order by position limit 1", channel, now);
  }

  /** Newest first, due or not. */
  public List<Notice> pendingOn(String channel, String topic) {
    return sql.list(
        Notice.class, PENDING + " and topic = ? order by position desc", channel, topic);
  }

  public Optional<Instant> lastSent(String channel, String topic) {
    return sql.find(
        Instant.class,
        "select due_at from trimtab_notice where channel = ? and state = 'SENT' and topic = ?"
            + " order by due_at desc limit 1",
        channel,
        topic);
  }

  public void postpone(Notice notice, int attempts, Instant due) {
    sql.update(
        "update trimtab_notice set attempts = ?, due_at = ? where id = ?",
        attempts,
        due,
        notice.id());
  }

  public void end(Notice notice, Notice.End end, Instant now) {
    sql.update(
        "update trimtab_notice set state = ?, due_at = ? where id = ?", end, now, notice.id());
  }

  /** Pending ones too: if they are that overdue, their channel has left the settings. */
  public void deleteBefore(Instant time) {
    sql.update("delete from trimtab_notice where due_at < ?", time);
  }

  public Optional<ChannelState> channel(String name) {
    return sql.find(ChannelState.class, "select * from trimtab_channel where name = ?", name);
  }

  /** Take {@link Store.Turn#SWEEP} first. */
  public void addChannel(String name) {
    if (channel(name).isEmpty()) {
      sql.update(
          "insert into trimtab_channel (name, held_until) values (?, ?)", name, Instant.EPOCH);
    }
  }

  /** Returns false if it is held already. A dead node's hold runs out. */
  public boolean hold(String channel, Instant now, Instant until) {
    return sql.update(
        "update trimtab_channel set held_until = ? where name = ? and held_until <= ?",
        until,
        channel,
        now);
  }

  public void release(String channel, Instant from) {
    sql.update("update trimtab_channel set held_until = ? where name = ?", from, channel);
  }

  public void tried(String channel, Instant now, Optional<String> problem) {
    sql.update(
        "update trimtab_channel set tried_at = ?, problem = ? where name = ?",
        now,
        text(problem),
        channel);
  }
}
