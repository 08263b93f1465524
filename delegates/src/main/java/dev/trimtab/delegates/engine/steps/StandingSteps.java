package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Grants;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.loop.notices.Announcer;
import java.util.Set;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code request-standing-approval}. */
@Configuration(proxyBeanMethods = false)
public class StandingSteps {
  private static final String TERMS = "terms";

  private final Loop loop;
  private final RunIntake intake;

  StandingSteps(Loops loops, RunIntake intake) {
    this.loop = loops.joining();
    this.intake = intake;
  }

  @Bean
  ExecutionListener trimtabAcceptStanding() {
    return intake.accepting(
        (caller, key, options) -> StandingRequest.of(loop, options).scope().cluster());
  }

  /** Moves the bounds from variables to the store, where an answer cannot widen them. */
  @Bean
  JavaDelegate trimtabRequestStanding() {
    return execution -> {
      StandingRequest request = StandingRequest.of(loop, Variables.options(execution));
      StandingApproval standing = new StandingDesk(loop).request(intake.run(execution), request);
      execution.removeVariables();
      execution.setVariable(TERMS, standing.terms());
      PolicyQuestion.pose(
          execution,
          request.scope().kind(),
          request.scope().cluster(),
          request.namespace(),
          request.bounds().maxPerHour(),
          standing.expiresAt());
    };
  }

  @Bean
  TaskListener trimtabAskStanding(Grants grants) {
    return task -> {
      StandingApproval standing = standing(task.getExecution());
      String name =
          "Standing approval: "
              + (standing.scope().kind() + " " + standing.scope().selection()).strip()
              + " in "
              + standing.scope().cluster()
              + ", for "
              + standing.requester();
      loop.store()
          .standingApprovals()
          .ask(
              standing.id(),
              PolicyQuestion.assign(
                  task, standing.approverGroup(), name, standing.expiresAt(), grants));
      new Announcer(loop).standingRequested(standing(task.getExecution()));
    };
  }

  @Bean
  ExecutionListener trimtabDecideStanding(Callers callers) {
    return execution ->
        Refusals.answering(
            () -> {
              Caller approver = callers.require();
              Options answer = PolicyQuestion.answer(execution, Set.of(TERMS));
              if (!standing(execution).terms().equals(execution.getVariable(TERMS))) {
                throw Refusal.conflict(
                    "The terms on display are not the stored ones. Start a new run.");
              }
              boolean granted =
                  new StandingDesk(loop).decide(standing(execution), approver, answer);
              execution.setVariable("approved", granted);
              intake.end(execution, granted, standing(execution).reason().orElseThrow());
            });
  }

  @Bean
  JavaDelegate trimtabExpireStanding() {
    return execution -> {
      String reason = "Nobody answered in time.";
      new StandingDesk(loop).withdraw(standing(execution), Recorder.TRIMTAB, reason);
      intake.end(execution, false, reason);
    };
  }

  private StandingApproval standing(DelegateExecution execution) {
    return loop.store()
        .standingApprovals()
        .find(execution.getProcessInstanceId())
        .orElseThrow(() -> new Impasse("This instance has no stored request. Cancel it."));
  }
}
