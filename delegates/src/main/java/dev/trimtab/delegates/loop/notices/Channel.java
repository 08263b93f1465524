package dev.trimtab.delegates.loop.notices;

/** A way to reach people or programs. */
public interface Channel {
  /** Returns within its time-outs. */
  void send(Message message) throws Undelivered;
}
