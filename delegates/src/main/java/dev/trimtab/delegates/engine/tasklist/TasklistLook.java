package dev.trimtab.delegates.engine.tasklist;

import jakarta.ws.rs.Path;
import java.util.Set;
import org.camunda.bpm.tasklist.plugin.spi.impl.AbstractTasklistPlugin;
import org.camunda.bpm.tasklist.resource.AbstractTasklistPluginRootResource;

/** A Tasklist plugin under plugin-webapp/: a style sheet, and the way to the Projects page. */
public final class TasklistLook extends AbstractTasklistPlugin {
  private static final String ID = "trimtab-tasklist";

  /** Serves the plugin's files. */
  @Path("plugin/" + ID)
  public static final class Assets extends AbstractTasklistPluginRootResource {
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
