package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.projects.Attachment;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.connectors.search.ProjectIndex;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.projects.ProjectTasks;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.projects.Attachments;
import dev.trimtab.delegates.projects.ProjectDesk;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectGrant;
import dev.trimtab.delegates.projects.ProjectGroup;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.identity.User;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** One project and its files. Applying and reviewing go through the engine's tasks. */
@RestController
@Tag(name = "Projects")
final class ProjectsApi {
  record Mentor(String id, String name) {
    static Mentor of(User user) {
      String name =
          Objects.toString(user.getFirstName(), "")
              + " "
              + Objects.toString(user.getLastName(), "");
      return new Mentor(user.getId(), name.isBlank() ? user.getId() : name.strip());
    }
  }

  record ProjectChoices(
      String me,
      List<Mentor> mentors,
      List<String> clusters,
      List<String> fields,
      int mostAttachmentBytes) {}

  record Publication(@Nullable Boolean published) {}

  private final Loop loop;
  private final Callers callers;
  private final ProjectTasks tasks;
  private final ProjectIndex index;
  private final ProjectDesk desk;
  private final IdentityService identity;

  ProjectsApi(
      Loops loops,
      Callers callers,
      ProjectTasks tasks,
      ProjectIndex index,
      IdentityService identity) {
    this.index = index;
    this.loop = loops.independent();
    this.callers = callers;
    this.tasks = tasks;
    this.desk = new ProjectDesk(loop, tasks.reviewers());
    this.identity = identity;
  }

  @Operation(
      summary = "The values to pick from in an application",
      description = "The lists are empty for those who neither apply, review nor oversee.")
  @GetMapping("/api/projects/choices")
  ProjectChoices choices() {
    Caller caller = callers.require();
    if (!caller.oversees()
        && Stream.of(ProjectGroup.values())
            .map(ProjectGroup::id)
            .noneMatch(caller.groups()::contains)) {
      return new ProjectChoices(
          caller.name(), List.of(), List.of(), List.of(), Attachments.MOST_BYTES);
    }
    List<User> mentors =
        callers.asTrimtab(
            () ->
                identity
                    .createUserQuery()
                    .memberOfGroup(ProjectGroup.MENTORS.id())
                    .orderByUserId()
                    .asc()
                    .list());
    return new ProjectChoices(
        caller.name(),
        mentors.stream().map(Mentor::of).toList(),
        desk.clusters(),
        index.fields(caller.viewer()),
        Attachments.MOST_BYTES);
  }

  @Operation(
      summary = "One project",
      description = "Of someone else's showcased project, only what the showcase has.")
  @GetMapping("/api/projects/{id}")
  Record project(@PathVariable String id) {
    Caller caller = callers.require();
    Project project = new ProjectFile(loop, id).read();
    return project.isReadBy(caller.viewer())
        ? ProjectView.of(project, caller.name(), callers.asTrimtab(() -> waitingFor(project)))
        : ProjectView.Showcased.of(project.exhibit().orElseThrow(ProjectFile::unknown));
  }

  @Operation(summary = "Attach a file to your project, or to its results while they are awaited")
  @PostMapping(
      path = "/api/projects/{id}/attachments",
      consumes = MediaType.APPLICATION_OCTET_STREAM_VALUE)
  Attachment attach(@PathVariable String id, @RequestParam String name, InputStream body)
      throws IOException {
    return attachments(id).add(name, body);
  }

  /** The server would read a form's body as parameters, and leave nothing of the file. */
  @Hidden
  @PostMapping("/api/projects/{id}/attachments")
  ResponseEntity<ApiError> attachAsAnotherType() {
    return ResponseEntity.badRequest()
        .body(
            new ApiError(
                "Send the file as the body, with Content-Type: application/octet-stream."));
  }

  /** Never its own media type: a page or a picture would run scripts with the reader's login. */
  @Operation(summary = "Download an attachment")
  @GetMapping("/api/projects/{id}/attachments/{attachmentId}")
  ResponseEntity<byte[]> download(@PathVariable String id, @PathVariable String attachmentId) {
    Attachments attachments = attachments(id);
    Attachment found = attachments.find(attachmentId);
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_OCTET_STREAM)
        .cacheControl(CacheControl.noStore())
        .header(
            HttpHeaders.CONTENT_DISPOSITION,
            ContentDisposition.attachment()
                .filename(found.name(), StandardCharsets.UTF_8)
                .build()
                .toString())
        .header("X-Content-Type-Options", "nosniff")
        .header("Content-Security-Policy", "sandbox")
        .body(attachments.content(found));
  }

  @Operation(summary = "Remove an attachment")
  @DeleteMapping("/api/projects/{id}/attachments/{attachmentId}")
  Record detach(@PathVariable String id, @PathVariable String attachmentId) {
    attachments(id).delete(attachmentId);
    return project(id);
  }

  @Operation(summary = "Put your results in the showcase, or take them out")
  @PutMapping("/api/projects/{id}/published")
  Record publish(@PathVariable String id, @RequestBody Publication wish) {
    Boolean published = wish.published();
    if (published == null) {
      throw Refusal.invalid("The body needs 'published', as true or false.");
    }
    desk.publish(id, callers.require(), published);
    return project(id);
  }

  private Attachments attachments(String id) {
    return new Attachments(new ProjectFile(loop, id), callers.require());
  }

  private List<String> waitingFor(Project project) {
    List<String> waits = new ArrayList<>();
    for (ProjectTasks.Question question : tasks.of(project.id())) {
      waits.add(
          question.inWords() + tasks.whyNobody(question).map(why -> " (" + why + ")").orElse(""));
    }
    if (project.state() == ProjectState.APPROVED) {
      waits.add("the plan that grants its share");
    } else if (project.state() != ProjectState.ACTIVE && ProjectGrant.holdsQuota(project)) {
      waits.add("the plan that withdraws its quota");
    }
    return waits;
  }
}
