package dev.trimtab.delegates.engine.steps;

import com.fasterxml.jackson.databind.JsonMappingException.Reference;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.trimtab.delegates.loop.Refusal;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.util.Objects;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.rest.dto.VariableValueDto;
import org.glassfish.jersey.server.ResourceConfig;
import org.springframework.boot.autoconfigure.jersey.ResourceConfigCustomizer;

/** Says what is wrong with a body for /engine-rest, in place of a parser's plain-text message. */
public final class MisshapenBodies implements ResourceConfigCustomizer {

  @Override
  public void customize(ResourceConfig rest) {
    rest.register(Mapper.class);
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
