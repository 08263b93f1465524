package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.notices.NoticePolicy;
import java.util.Optional;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;

/** The start and the end of a run, for every process that callers start. */
public final class RunIntake {
  private static final int LONGEST_BUSINESS_KEY = 255;

  /** Checks a run's variables, and returns its cluster. */
  interface Check {
    String clusterOf(Caller caller, String processKey, Options options);
  }

  private final Loops loops;
  private final Loop loop;
  private final Callers callers;

  RunIntake(Loops loops, Callers callers) {
    this.loops = loops;
    this.loop = loops.joining();
    this.callers = callers;
  }

  /** Runs in the caller's request, so a bad or repeated start leaves nothing behind. */
  ExecutionListener accepting(Check check) {
    return execution -> Refusals.answering(() -> accept(execution, check));
  }

  Run run(DelegateExecution execution) {
    return loop.store()
        .runs()
        .find(execution.getProcessInstanceId())
        .orElseThrow(
            () -> new Impasse("This instance did not begin at its start event. Cancel it."));
  }

  /** Its variables, with the files that its kind of plan takes. */
  Options options(DelegateExecution execution) {
    return Variables.withFiles(
        execution,
        loop.kinds().stream()
            .filter(kind -> kind.name().equals(processKey(execution)))
            .flatMap(kind -> kind.fileNames().stream())
            .collect(Collectors.toSet()));
  }

  void end(DelegateExecution execution, boolean succeeded, String reason) {
    new Endings(loop).endRun(run(execution), succeeded, reason);
  }

  private void accept(DelegateExecution execution, Check check) {
    Caller caller = callers.current().orElse(Caller.SCHEDULER);
    String key = processKey(execution);
    Options options = options(execution);
    Optional<String> businessKey =
        Optional.ofNullable(execution.getProcessBusinessKey())
            .filter(text -> !text.isBlank())
            .map(text -> Options.checked("The businessKey", text, LONGEST_BUSINESS_KEY));
    refuseRepeat(businessKey);
    Optional<String> webhook = loop.notices().webhookIn(options);
    String cluster = check.clusterOf(caller, key, NoticePolicy.withoutWebhook(options));
    try {
      loop.store()
          .run(
              () ->
                  loop.store()
                      .runs()
                      .add(
                          execution.getProcessInstanceId(),
                          key,
                          businessKey,
                          caller.name(),
                          cluster,
                          loop.now()));
    } catch (RuntimeException e) {
      refuseRepeat(businessKey); // Another start with the same key may have won a moment ago.
      throw e;
    }
    // It moves to the store, which outlives the instance, and so no process has to know of it.
    webhook.ifPresent(
        name -> loop.store().runs().setWebhook(execution.getProcessInstanceId(), name));
    execution.removeVariable(NoticePolicy.NOTIFY);
  }

  private static String processKey(DelegateExecution execution) {
    return ((ExecutionEntity) execution).getProcessDefinition().getKey();
  }

  private void refuseRepeat(Optional<String> businessKey) {
    businessKey
        .flatMap(loops.independent().store().runs()::withBusinessKey)
        .ifPresent(
            first -> {
              throw Refusals.reply(
                  Refusal.conflict("The run " + first.id() + " has this businessKey already."),
                  first.id());
            });
  }
}
