package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.VariableScope;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.db.entitymanager.DbEntityManager;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.impl.persistence.entity.VariableInstanceEntity;
import org.camunda.bpm.engine.variable.type.ValueType;
import org.camunda.bpm.engine.variable.value.FileValue;
import org.camunda.bpm.engine.variable.value.PrimitiveValue;
import org.camunda.bpm.engine.variable.value.StringValue;
import org.camunda.bpm.engine.variable.value.TypedValue;

/** Between process variables and the loop's values. */
final class Variables {
  static final String PLAN_ID = "planId";

  /** Well inside the engine's 4,000 characters, and above any comment or selector. */
  private static final int LONGEST = 2000;

  private Variables() {}

  /** All variables in scope, which must be short texts or numbers. */
  static Options options(VariableScope scope) {
    return options(scope, Set.of());
  }

  static Options options(VariableScope scope, Set<String> passedOver) {
    Map<String, String> texts = new HashMap<>();
    for (String name : scope.getVariableNames()) {
      if (passedOver.contains(name)) {
        continue;
      }
      TypedValue typed = scope.getVariableTyped(name, false);
      if (!(typed instanceof StringValue
          || (typed instanceof PrimitiveValue<?> plain && plain.getValue() instanceof Number)
          || typed.getType() == ValueType.NULL)) {
        throw Refusal.invalid("The variable '" + name + "' must have the type String.");
      }
      texts.put(
          name,
          Options.checked(
              "The variable '" + name + "'", Objects.toString(typed.getValue(), ""), LONGEST));
    }
    return new Options(texts);
  }

  /** The same, where variables with these names may be files. */
  static Options withFiles(VariableScope scope, Set<String> names) {
    Map<String, byte[]> files = new HashMap<>();
    for (String name : names) {
      TypedValue typed = scope.getVariableTyped(name, false);
      if (typed instanceof FileValue file) {
        files.put(name, content(file));
      } else if (typed != null) {
        throw Refusal.invalid("The variable '" + name + "' must have the type File.");
      }
    }
    return new Options(options(scope, names).values(), files);
  }

  private static byte[] content(FileValue file) {
    try (InputStream bytes = file.getValue()) {
      return bytes == null ? new byte[0] : bytes.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The variables that the request in hand has set or changed, in whichever scope. */
  static Options sent(DelegateExecution execution) {
    DbEntityManager entities = Context.getCommandContext().getDbEntityManager();
    Set<String> untouched = new HashSet<>();
    Set<String> touched = new HashSet<>();
    for (ExecutionEntity scope = (ExecutionEntity) execution;
        scope != null;
        scope = scope.getParent()) {
      for (String name : scope.getVariableNamesLocal()) {
        var variable = (VariableInstanceEntity) scope.getVariableInstanceLocal(name);
        boolean written =
            variable.isTransient()
                || entities.getDbEntityCache().isTransient(variable)
                || entities.isDirty(variable);
        (written ? touched : untouched).add(name);
      }
    }
    untouched.removeAll(touched);
    return options(execution, untouched);
  }

  /** The plan that the instance was handed. No variable decides this, as callers can set those. */
  static Plan plan(Loop loop, DelegateExecution execution) {
    return loop.store()
        .plans()
        .carriedOutBy(execution.getProcessInstanceId())
        .orElseThrow(
            () ->
                new Impasse(
                    "This instance was not handed a plan, so nothing is applied. Cancel it."));
  }
}
