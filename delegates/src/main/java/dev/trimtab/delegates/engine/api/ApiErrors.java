package dev.trimtab.delegates.engine.api;

import dev.trimtab.delegates.loop.Refusal;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Gives every turned-down call a status and a sentence. */
@RestControllerAdvice(basePackageClasses = ApiErrors.class)
final class ApiErrors {
  @ExceptionHandler
  ResponseEntity<ApiError> refused(Refusal refusal) {
    return ResponseEntity.status(refusal.ground().status())
        .body(new ApiError(String.valueOf(refusal.getMessage())));
  }

  @ExceptionHandler
  ResponseEntity<ApiError> mistyped(MethodArgumentTypeMismatchException e) {
    return refused(Refusal.invalid("The parameter '" + e.getName() + "' must be a whole number."));
  }

  @ExceptionHandler
  ResponseEntity<ApiError> missing(MissingServletRequestParameterException e) {
    return refused(Refusal.invalid("The parameter '" + e.getParameterName() + "' is required."));
  }

  @ExceptionHandler(HttpMessageNotReadableException.class)
  ResponseEntity<ApiError> unreadable() {
    return refused(Refusal.invalid("The body is not the JSON that /api describes."));
  }
}
