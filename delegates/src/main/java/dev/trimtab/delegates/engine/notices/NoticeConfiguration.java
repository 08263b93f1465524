package dev.trimtab.delegates.engine.notices;

import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Announcer;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans that word and send notices. */
@Configuration(proxyBeanMethods = false)
@Import({Links.class, Wording.class, Couriers.class, ChannelProbes.class, IncidentNotices.class})
public class NoticeConfiguration {

  /** Follows the listener that gives a plan's task to its group. */
  @Bean
  TaskListener trimtabAnnounce(Loops loops) {
    Loop loop = loops.joining();
    return task ->
        loop.store()
            .run(
                () ->
                    loop.store()
                        .plans()
                        .carriedOutBy(task.getProcessInstanceId())
                        .ifPresent(new Announcer(loop)::planWaits));
  }
}
