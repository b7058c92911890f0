package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.internal.columnar.Damage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** The schema of a file or a stream, and its batches in the order in which they take effect. */
record Contents(Schema schema, List<Batch> batches) {
  private static final String MAGIC = "ARROW1";
  private static final int CONTINUATION = -1;

  private record Framed(Message message, long body) {}

  /** Reads the metadata, and none of the bodies. */
  static Contents of(Input input) throws IOException {
    if (input.size() == 0) {
      throw new Damage("it is empty");
    }
    if (has(input, 0, "FEA1")) {
      throw new Damage(
          "it is Feather V1, which is not supported; save it again as Feather V2, the default"
              + " since Arrow 0.17");
    }
    if (has(input, 0, "PAR1")) {
      throw new Damage("it is Parquet, not Arrow");
    }
    return has(input, 0, MAGIC) ? ofFile(input) : ofStream(input);
  }

  private static Contents ofFile(Input input) throws IOException {
    long tail = input.size() - MAGIC.length() - Integer.BYTES;
    if (tail < MAGIC.length() || !has(input, tail + Integer.BYTES, MAGIC)) {
      throw new Damage("it is truncated: an Arrow file ends with a footer, and this has none");
    }
    int length = input.intAt(tail);
    Footer footer = Footer.getRootAsFooter(input.bytes(tail - length, length));
    List<Batch> batches = new ArrayList<>();
    for (int i = 0; i < footer.dictionariesLength(); i++) {
      batches.add(batchAt(input, footer.dictionaries(i).offset()));
    }
    for (int i = 0; i < footer.recordBatchesLength(); i++) {
      batches.add(batchAt(input, footer.recordBatches(i).offset()));
    }
    return new Contents(footer.schema(), batches);
  }

  private static Contents ofStream(Input input) throws IOException {
    Framed first = firstMessage(input);
    List<Batch> batches = new ArrayList<>();
    long position = first.body() + first.message().bodyLength();
    while (position < input.size() && messageAt(input, position) instanceof Framed next) {
      batches.add(Batch.of(next.message(), next.body()));
      position = batches.getLast().end();
    }
    return new Contents((Schema) first.message().header(new Schema()), batches);
  }

  /** A stream has no magic number, and before Arrow 0.15 it had no continuation marker either. */
  private static Framed firstMessage(Input input) throws IOException {
    try {
      if (messageAt(input, 0) instanceof Framed first
          && first.message().headerType() == MessageHeader.Schema) {
        return first;
      }
    } catch (Damage | IndexOutOfBoundsException failure) {
      if (input.size() >= Integer.BYTES && input.intAt(0) == CONTINUATION) {
        throw failure;
      }
    }
    throw new Damage("it is neither an Arrow file nor an Arrow stream");
  }

  private static Batch batchAt(Input input, long position) throws IOException {
    if (messageAt(input, position) instanceof Framed framed) {
      return Batch.of(framed.message(), framed.body());
    }
    throw new Damage("its footer lists a batch at byte " + position + ", where there is none");
  }

  /** The message that starts here, or null for the mark that ends a stream. */
  private static @Nullable Framed messageAt(Input input, long position) throws IOException {
    long start = position + (input.intAt(position) == CONTINUATION ? 2L : 1L) * Integer.BYTES;
    int length = input.intAt(start - Integer.BYTES);
    if (length == 0) {
      return null;
    }
    Message message = Message.getRootAsMessage(input.bytes(start, length));
    input.require(start + length, message.bodyLength());
    return new Framed(message, start + length);
  }

  private static boolean has(Input input, long position, String magic) throws IOException {
    ByteBuffer wanted = ByteBuffer.wrap(magic.getBytes(StandardCharsets.US_ASCII));
    return input.size() - position >= magic.length()
        && input.bytes(position, magic.length()).equals(wanted);
  }
}
