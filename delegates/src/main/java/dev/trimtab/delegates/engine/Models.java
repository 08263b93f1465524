package dev.trimtab.delegates.engine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.repository.DeploymentBuilder;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Deploys the processes that this jar carries. */
public final class Models {
  private static final String FOLDER = "dev/trimtab/bpmn/";
  private static final String POLICY = "approval-policy";

  Models(RepositoryService repository) throws IOException {
    DeploymentBuilder processes =
        repository.createDeployment().name("trimtab").enableDuplicateFiltering(true);
    for (Resource model :
        new PathMatchingResourcePatternResolver().getResources("classpath*:" + FOLDER + "*.bpmn")) {
      processes.addString(model.getFilename(), model.getContentAsString(StandardCharsets.UTF_8));
    }
    processes.deploy();
    // The policy is the site's once it exists: no upgrade may replace who has to approve.
    if (repository.createDecisionDefinitionQuery().decisionDefinitionKey(POLICY).count() == 0) {
      repository
          .createDeployment()
          .name("trimtab-policy")
          .addClasspathResource(FOLDER + POLICY + ".dmn")
          .deploy();
    }
  }
}
