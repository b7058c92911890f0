package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.internal.columnar.Damage;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * A message with a body: rows of the table, or entries of a dictionary.
 *
 * @param body the position of the body in the file
 */
record Batch(Message message, long body, RecordBatch header, @Nullable DictionaryBatch dictionary) {
  static Batch of(Message message, long body) {
    return switch (message.headerType()) {
      case MessageHeader.RecordBatch ->
          new Batch(message, body, (RecordBatch) message.header(new RecordBatch()), null);
      case MessageHeader.DictionaryBatch -> {
        var dictionary = (DictionaryBatch) message.header(new DictionaryBatch());
        yield new Batch(message, body, Objects.requireNonNull(dictionary.data()), dictionary);
      }
      default -> throw new Damage("the message that ends at byte " + body + " is no record batch");
    };
  }

  long rowCount() {
    if (header.length() < 0) {
      throw new Damage("the batch at byte " + body + " declares " + header.length() + " rows");
    }
    return dictionary == null ? header.length() : 0;
  }

  long end() {
    return body + message.bodyLength();
  }
}
