package dev.trimtab.connectors.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;

/**
 * An open text file, gzipped if its name says so.
 *
 * @param start a preview, which the reader has still to deliver
 */
record TextFile(String start, Reader reader) {
  private static final int PREVIEW_CHARS = 1 << 16;
  private static final int BUFFER_BYTES = 1 << 16;

  /** Reading ahead takes an EOFException for a proper end, which would hide a cut-off file. */
  private static final class WholeGzip extends GZIPInputStream {
    WholeGzip(InputStream compressed) throws IOException {
      super(compressed, BUFFER_BYTES);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      try {
        return super.read(buffer, offset, length);
      } catch (EOFException e) {
        throw new ZipException("cut off");
      }
    }
  }

  static TextFile open(Path file, DoubleConsumer progress) {
    InputStream bytes = InputStream.nullInputStream();
    try {
      bytes = watched(file, progress);
      if (file.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
        // Inflating costs about as much as parsing, so it gets a thread of its own.
        bytes =
            ReadAheadInputStream.builder()
                .setInputStream(new WholeGzip(bytes))
                .setBufferSize(16 * BUFFER_BYTES)
                .get();
      }
      var reader = new PushbackReader(decode(bytes), PREVIEW_CHARS);
      char[] start = new char[PREVIEW_CHARS];
      int length = IOUtils.read(reader, start);
      reader.unread(start, 0, length);
      return new TextFile(new String(start, 0, length), reader);
    } catch (IOException e) {
      IOUtils.closeQuietly(bytes);
      throw unreadable(file, e);
    }
  }

  static BadInputException unreadable(Path file, IOException failure) {
    return failure instanceof ZipException || failure instanceof EOFException
        ? new BadInputException(file, "it is not a whole gzip file. Copy or compress it again.")
        : BadInputException.cannot("read", file, failure);
  }

  private static InputStream watched(Path file, DoubleConsumer progress) throws IOException {
    double size = Files.size(file);
    var read = new AtomicLong();
    return BoundedInputStream.builder()
        .setPath(file)
        .setAfterRead(count -> progress.accept(Math.min(1, read.addAndGet(count) / size)))
        .get();
  }

  private static Reader decode(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new InputStreamReader(
        marked, requireNonNullElse(marked.getBOMCharsetName(), UTF_8.name()));
  }
}
