package dev.trimtab.delegates.projects;

import dev.trimtab.algorithms.projects.Attachment;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's files, as one caller may handle them. */
public record Attachments(ProjectFile file, Caller caller) {
  public static final int MOST_BYTES = 10 * 1024 * 1024;

  private static final int MOST_FILES = 20;

  /** No folders, no control characters, and no marks that reverse how a name reads. */
  private static final Pattern NAME =
      Pattern.compile("[^/\\\\\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]{1,200}");

  public Attachment add(String name, InputStream body) throws IOException {
    takesResults(file.read()); // Refuses before megabytes are read.
    if (name.isBlank() || !NAME.matcher(name).matches()) {
      throw Refusal.invalid(
          "The name must be a file's name of at most 200 characters, not a path.");
    }
    byte[] content = body.readNBytes(MOST_BYTES + 1);
    if (content.length == 0 || content.length > MOST_BYTES) {
      throw Refusal.invalid("An attachment must have from 1 byte to 10 MB.");
    }
    String id = UUID.randomUUID().toString();
    Project changed =
        file.change(
            project -> {
              Attachment added = new Attachment(id, name, content.length, takesResults(project));
              if (project.attachments().size() >= MOST_FILES) {
                throw Refusal.conflict("A project has at most " + MOST_FILES + " attachments.");
              }
              file.store().projects().addFile(file.id(), id, content);
              return project.withAttachments(
                  Stream.concat(project.attachments().stream(), Stream.of(added)).toList());
            });
    return among(changed.attachments(), id);
  }

  public void delete(String id) {
    file.change(
        project -> {
          boolean results = takesResults(project);
          Attachment gone = among(project.attachments(), id);
          if (gone.isResult() != results) {
            throw Refusal.conflict("This attachment was reviewed with the application, and stays.");
          }
          file.store().projects().deleteFile(id);
          return project.withAttachments(
              project.attachments().stream().filter(other -> !other.equals(gone)).toList());
        });
  }

  /** Readers see all of them, and others those of the exhibit. */
  public Attachment find(String id) {
    Project project = file.read();
    return among(
        project.isReadBy(caller.viewer())
            ? project.attachments()
            : project.exhibit().orElseThrow(ProjectFile::unknown).attachments(),
        id);
  }

  public byte[] content(Attachment found) {
    return file.store().projects().file(found.id()).orElseThrow(Attachments::unknown);
  }

  /** Refuses unless the caller may change the files now. */
  private boolean takesResults(Project project) {
    ProjectDesk.checkOwner(project, caller);
    return switch (project.state()) {
      case DRAFT, RETURNED -> false;
      case AWAITING_RESULTS -> true;
      default ->
          throw Refusal.conflict(
              "The project is %s. Attachments change only while it is edited or awaits results."
                  .formatted(project.state().label()));
    };
  }

  private static Attachment among(List<Attachment> attachments, String id) {
    return attachments.stream()
        .filter(attachment -> attachment.id().equals(id))
        .findFirst()
        .orElseThrow(Attachments::unknown);
  }

  private static Refusal unknown() {
    return Refusal.unknown("There is no such attachment, or it is not yours to see.");
  }
}
