package dev.trimtab.delegates.engine.steps;

import com.fasterxml.jackson.databind.JsonMappingException.Reference;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.trimtab.delegates.loop.Refusal;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.rest.dto.VariableValueDto;
import org.camunda.bpm.engine.rest.dto.runtime.StartProcessInstanceDto;
import org.glassfish.jersey.server.ResourceConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.jersey.ResourceConfigCustomizer;

/** Says what is wrong with a body for /engine-rest, in place of a parser's plain-text message. */
public final class MisshapenBodies implements ResourceConfigCustomizer {

  @Override
  public void customize(ResourceConfig rest) {
    rest.register(Mapper.class);
    rest.register(FileCheck.class);
  }

  /** The engine answers 500 to a start with a file that has no content or no name. */
  public static final class FileCheck implements ReaderInterceptor {
    @Override
    public @Nullable Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
      Object body = context.proceed();
      if (body instanceof StartProcessInstanceDto start && start.getVariables() != null) {
        start.getVariables().forEach(FileCheck::check);
      }
      return body;
    }

    private static void check(String name, @Nullable VariableValueDto variable) {
      if (variable != null && "File".equalsIgnoreCase(variable.getType()) && !isWhole(variable)) {
        String message =
            "'variables.%s' is a File, so it needs a value in Base64 and valueInfo.filename."
                .formatted(name);
        throw Refusals.reply(Refusal.invalid(message), null);
      }
    }

    private static boolean isWhole(VariableValueDto file) {
      return file.getValue() instanceof String
          && file.getValueInfo() != null
          && file.getValueInfo().get("filename") instanceof String;
    }
  }

  /** Values are not quoted, as a caller may have sent a secret by mistake. */
  public static final class Mapper implements ExceptionMapper<MismatchedInputException> {
    @Override
    public Response toResponse(MismatchedInputException mismatch) {
      String path =
          mismatch.getPath().stream()
              .map(Reference::getFieldName)
              .filter(Objects::nonNull)
              .collect(Collectors.joining("."));
      String message =
          mismatch.getTargetType() == VariableValueDto.class
              ? "'%s' must be an object such as {\"value\": \"demo\"}, not the bare value."
                  .formatted(path)
              : "%s does not have the shape that Camunda's REST API expects."
                  .formatted(path.isEmpty() ? "The body" : "'" + path + "'");
      return Refusals.reply(Refusal.invalid(message), null).getResponse();
    }
  }
}
