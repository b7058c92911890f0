package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.InputFiles;
import dev.fuselage.internal.io.KeptOpen;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.Watching;
import dev.fuselage.io.Progress;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Opens text files, which are compressed if their name ends in {@code .gz}. */
final class TextFiles {
  private TextFiles() {}

  static InputStream open(Path file) throws IOException {
    long size = Files.isRegularFile(file) ? Files.size(file) : Progress.UNKNOWN;
    InputStream in =
        Watching.reading(Channels.newInputStream(InputFiles.open(file)), file.toString(), size);
    try {
      return isCompressed(file) ? new GZIPInputStream(in) : in;
    } catch (IOException notGzip) {
      in.close();
      throw notGzip;
    }
  }

  static void write(Path file, OutputFiles.Content<OutputStream> content) throws IOException {
    OutputFiles.write(
        file,
        channel -> {
          OutputStream kept = new KeptOpen(Channels.newOutputStream(channel));
          try (OutputStream out = isCompressed(file) ? new GZIPOutputStream(kept) : kept) {
            content.writeTo(out);
          }
        });
  }

  /**
   * Writes text to a stream, and leaves that open.
   *
   * @param what names the text, in case the encoding lacks one of its characters
   */
  static void encode(
      OutputStream bytes, Charset encoding, String what, OutputFiles.Content<Writer> content)
      throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(new KeptOpen(bytes), encoding.newEncoder()))) {
      content.writeTo(out);
    } catch (CharacterCodingException unmappable) {
      throw new IllegalArgumentException(
          what + " has a character that " + encoding + " lacks; set encoding", unmappable);
    }
  }

  private static boolean isCompressed(Path file) {
    return file.toString().endsWith(".gz");
  }
}
