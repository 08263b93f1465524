package dev.trimtab.delegates.engine.api;

import io.swagger.v3.oas.annotations.OpenAPIDefinition;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeType;
import io.swagger.v3.oas.annotations.info.Info;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.security.SecurityScheme;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The endpoints, their OpenAPI description, and the forms that read them. */
@Configuration(proxyBeanMethods = false)
@Import({
  RunsApi.class,
  PlansApi.class,
  ChoicesApi.class,
  ObservationsApi.class,
  ProjectsApi.class,
  StandingApi.class,
  ProjectSearchApi.class,
  OversightApi.class,
  PowerApi.class,
  JobsApi.class,
  WorkerLoadApi.class,
  WorkerApi.class,
  ApiErrors.class
})
@OpenAPIDefinition(
    info =
        @Info(
            title = "Trimtab",
            version = "1",
            description =
                "Start a run with POST /engine-rest/process-definition/key/KEY/start, and follow it"
                    + " here."),
    security = @SecurityRequirement(name = "login"))
@SecurityScheme(name = "login", type = SecuritySchemeType.HTTP, scheme = "basic")
public class ApiConfiguration implements WebMvcConfigurer {
  @Override
  public void addResourceHandlers(ResourceHandlerRegistry registry) {
    registry
        .addResourceHandler("/trimtab/forms/**")
        .addResourceLocations("classpath:/dev/trimtab/forms/")
        .setCacheControl(CacheControl.noCache());
    registry
        .addResourceHandler("/trimtab/forms/uplot/**")
        .addResourceLocations("classpath:/META-INF/resources/webjars/uplot/1.6.30/dist/")
        .setCacheControl(CacheControl.noCache());
  }
}
