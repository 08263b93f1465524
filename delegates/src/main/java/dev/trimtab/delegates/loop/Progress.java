package dev.trimtab.delegates.loop;

import java.util.Optional;

/** What became of a request for a change. */
public sealed interface Progress {
  /** The cluster has no trace of the request. */
  record NotStarted() implements Progress {}

  /** It has been {@linkplain Handover handed over}, and has not reached the cluster. */
  record Awaited(String where) implements Progress {}

  /** A change times out only while it gets no further. */
  sealed interface UnderWay extends Progress {
    String waitingFor();

    /** How far it has come, in any unit that rises, such as replicas that are ready with it. */
    long reached();
  }

  record Running(String waitingFor, long reached) implements UnderWay {
    public Running(String waitingFor) {
      this(waitingFor, 0);
    }
  }

  /** One step is over, and the same call again takes the next. */
  record Due(String waitingFor, long reached) implements UnderWay {
    public Due(String waitingFor) {
      this(waitingFor, 0);
    }
  }

  /**
   * The change is in place, and whatever it disrupted is ready again.
   *
   * @param product what it made, such as a VM's id, for its kind to read back from the journal
   */
  record Done(Optional<String> product) implements Progress {
    public Done() {
      this(Optional.empty());
    }
  }

  /** It is taken back, as far as it is in place. */
  record Failed(String reason) implements Progress {}

  /**
   * The cluster did something else than was planned, and there is nothing to take back. The rest of
   * the plan counts on what did not happen, so it stops.
   */
  record Missed(String reason) implements Progress {}

  /** The cluster gave up, and there is nothing to take back. The rest of the plan goes on. */
  record GivenUp(String reason) implements Progress {}

  /** It fails, unless a change that started together with it is to blame. */
  record Stalled(String reason) implements Progress {}
}
