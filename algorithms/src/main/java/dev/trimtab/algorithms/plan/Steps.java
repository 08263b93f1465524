package dev.trimtab.algorithms.plan;

import java.util.Optional;

/** How one kind of action is made smaller. The defaults suit one that is all or nothing. */
public interface Steps<A> {
  static <A> Steps<A> whole() {
    return new Steps<>() {};
  }

  /** The action within the policy's step sizes. If it was cut, its reason gives the full value. */
  default Action<A> capped(Action<A> action, LimitPolicy policy) {
    return action;
  }

  /** The part of the action that only adds, if any. */
  default Optional<Action<A>> growthOf(Action<A> action) {
    return Optional.of(action).filter(Action::grows);
  }
}
