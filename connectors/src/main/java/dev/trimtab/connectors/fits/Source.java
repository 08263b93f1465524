package dev.trimtab.connectors.fits;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** An open input file, read by position. A gzipped one is unpacked to a temporary file first. */
final class Source implements AutoCloseable {
  private static final long MAX_UNPACKED_GB = 64;
  private static final int CHUNK = 1 << 17;

  /** Java turns to the processor's SHA instructions after many calls, however large each is. */
  private static final int SLICE = 1 << 11;

  private final Path path;
  private final FileChannel stored;
  private final long storedSize;
  private FileChannel content;
  private long size;

  private Source(Path path) throws IOException {
    this.path = path;
    this.stored = FileChannel.open(path);
    this.storedSize = stored.size();
    this.content = stored;
    this.size = storedSize;
  }

  static Source open(Path path) {
    Source source = null;
    try {
      source = new Source(path);
      if (source.isGzipped()) {
        source.unpack();
      }
      return source;
    } catch (IOException | RuntimeException e) {
      if (source != null) {
        source.close();
      }
      throw e instanceof IOException failure ? unreadable(path, failure) : (RuntimeException) e;
    }
  }

  Path path() {
    return path;
  }

  /** The size of the FITS content, which for a gzipped file is not its size on disk. */
  long size() {
    return size;
  }

  long storedSize() {
    return storedSize;
  }

  /** Fills what remains of the buffer. Safe for several threads. */
  void read(ByteBuffer into, long position) {
    read(content, into, position);
  }

  private void read(FileChannel channel, ByteBuffer into, long position) {
    try {
      for (long at = position; into.hasRemaining(); ) {
        int count = channel.read(into, at);
        if (count < 0) {
          throw problem("it became shorter while it was read. Try again once it is complete.");
        }
        at += count;
      }
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  /** Of the file as it is on disk, so that {@code sha256sum} gives the same. */
  String sha256() {
    try {
      var digest = MessageDigest.getInstance("SHA-256");
      var chunk = ByteBuffer.allocate((int) Math.min(CHUNK, storedSize));
      for (long at = 0; at < storedSize; at += CHUNK) {
        read(stored, chunk.clear().limit((int) Math.min(CHUNK, storedSize - at)), at);
        for (int from = 0; from < chunk.limit(); from += SLICE) {
          digest.update(chunk.array(), from, Math.min(SLICE, chunk.limit() - from));
        }
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  BadInputException problem(String words) {
    return new BadInputException(path, words);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(stored, content);
  }

  private boolean isGzipped() {
    var magic = ByteBuffer.allocate((int) Math.min(2, size));
    read(magic, 0);
    return size >= 2 && Short.reverseBytes(magic.getShort(0)) == (short) GZIPInputStream.GZIP_MAGIC;
  }

  private void unpack() throws IOException {
    try (InputStream packed =
        new GZIPInputStream(CloseShieldInputStream.wrap(Channels.newInputStream(stored)), CHUNK)) {
      byte[] chunk = new byte[CHUNK];
      size = 0;
      for (int count; (count = packed.readNBytes(chunk, 0, CHUNK)) > 0; size += count) {
        if (size == 0) {
          Headers.requireFits(this, chunk);
        } else if (size >= MAX_UNPACKED_GB << 30) {
          throw problem("it unpacks to over " + MAX_UNPACKED_GB + " GB. Unpack it with gunzip.");
        }
        keep(ByteBuffer.wrap(chunk, 0, count));
      }
    } catch (EOFException | ZipException e) {
      throw problem("its gzip stream is truncated or damaged. Copy the file again.");
    }
  }

  private void keep(ByteBuffer unpacked) throws ClosedByInterruptException {
    try {
      if (size == 0) {
        Path scratch = Files.createTempFile("trimtab-", ".fits");
        content = FileChannel.open(scratch, READ, WRITE, DELETE_ON_CLOSE);
      }
      while (unpacked.hasRemaining()) {
        content.write(unpacked);
      }
    } catch (ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot unpack " + path + " in the temporary folder: " + e.getMessage(), e);
    }
  }

  private static RuntimeException unreadable(Path path, IOException failure) {
    return Thread.currentThread().isInterrupted()
        ? new CancellationException("Interrupted while reading " + path)
        : BadInputException.cannot("read", path, failure);
  }
}
