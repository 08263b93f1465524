package dev.trimtab.connectors.batch;

import java.util.List;

/**
 * A batch system at one moment.
 *
 * @param unreadRows how many rows of its answers could not be understood
 */
public record BatchSurvey(List<BatchNode> nodes, List<BatchJob> jobs, int unreadRows) {}
