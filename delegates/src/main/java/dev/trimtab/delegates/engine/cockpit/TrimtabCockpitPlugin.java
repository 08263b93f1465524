package dev.trimtab.delegates.engine.cockpit;

import jakarta.ws.rs.Path;
import java.util.Set;
import org.camunda.bpm.cockpit.plugin.resource.AbstractCockpitPluginRootResource;
import org.camunda.bpm.cockpit.plugin.spi.impl.AbstractCockpitPlugin;

/** Makes Cockpit load {@code plugin-webapp/trimtab-cockpit}. The pages get their data from /api. */
public final class TrimtabCockpitPlugin extends AbstractCockpitPlugin {
  private static final String ID = "trimtab-cockpit";

  /** Serves the plugin's script and style sheet. */
  @Path("plugin/" + ID)
  public static final class Assets extends AbstractCockpitPluginRootResource {
    public Assets() {
      super(ID);
    }
  }

  @Override
  public String getId() {
    return ID;
  }

  @Override
  public Set<Class<?>> getResourceClasses() {
    return Set.of(Assets.class);
  }
}
