package dev.trimtab.delegates.engine.settings;

import java.util.Objects;
import java.util.Properties;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.env.EnvironmentPostProcessor;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertiesPropertySource;
import org.springframework.core.io.ClassPathResource;

/** Gives any application the {@code trimtab} defaults of application.yml, and none of the rest. */
public final class ShippedDefaults implements EnvironmentPostProcessor {
  public static final String RESOURCE = "dev/trimtab/application.yml";

  @Override
  public void postProcessEnvironment(
      ConfigurableEnvironment environment, SpringApplication application) {
    YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
    yaml.setResources(new ClassPathResource(RESOURCE));
    Properties defaults = Objects.requireNonNull(yaml.getObject());
    defaults.keySet().removeIf(key -> !key.toString().startsWith("trimtab."));
    environment
        .getPropertySources()
        .addLast(new PropertiesPropertySource("trimtabDefaults", defaults));
  }
}
