package dev.trimtab.delegates.engine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.repository.DeploymentBuilder;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Deploys the processes that this jar carries. */
public final class Models {
  private static final String FOLDER = "dev/trimtab/bpmn/";
  private static final List<String> TABLES = List.of("approval-policy", "project-reviewers");

  Models(RepositoryService repository) throws IOException {
    DeploymentBuilder processes =
        repository.createDeployment().name("trimtab").enableDuplicateFiltering(true);
    for (Resource model :
        new PathMatchingResourcePatternResolver().getResources("classpath*:" + FOLDER + "*.bpmn")) {
      processes.addString(model.getFilename(), model.getContentAsString(StandardCharsets.UTF_8));
    }
    processes.deploy();
    // A table is the site's once it exists: no upgrade may replace who has to approve.
    for (String table : TABLES) {
      if (repository.createDecisionDefinitionQuery().decisionDefinitionKey(table).count() == 0) {
        repository
            .createDeployment()
            .name("trimtab-policy")
            .addClasspathResource(FOLDER + table + ".dmn")
            .deploy();
      }
    }
  }
}
