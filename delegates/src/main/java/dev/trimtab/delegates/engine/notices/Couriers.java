package dev.trimtab.delegates.engine.notices;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.settings.ChannelSettings;
import dev.trimtab.delegates.engine.settings.NoticeSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Channel;
import dev.trimtab.delegates.loop.notices.Courier;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.camunda.bpm.engine.IdentityService;

/** A courier for each channel in the settings. */
public final class Couriers {
  private final List<Courier> all = new ArrayList<>();

  Couriers(
      Loops loops,
      TrimtabSettings settings,
      Wording wording,
      RunBoard runs,
      ObjectMapper json,
      IdentityService identity) {
    Loop loop = loops.independent();
    NoticeSettings notices = settings.notices();
    for (Map.Entry<String, ChannelSettings> named : notices.channels().entrySet()) {
      String url = named.getValue().webhook();
      Channel channel =
          url == null
              ? new MailChannel(
                  new MailServer(Objects.requireNonNull(notices.smtp()), notices.timeout()),
                  named.getValue(),
                  identity)
              : new Webhook(URI.create(url), notices.timeout(), runs, json, loop.wall());
      all.add(new Courier(loop, named.getKey(), channel, wording::of));
    }
  }

  public List<Courier> all() {
    return List.copyOf(all);
  }
}
