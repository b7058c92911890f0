package dev.fuselage.internal.io;

import dev.fuselage.io.Progress;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Who hears of progress, and a stream that tells them. */
public final class Watching {
  public static final ScopedValue<Progress> PROGRESS = ScopedValue.newInstance();
  public static final Progress NOBODY = (_, _) -> _ -> {};

  private Watching() {}

  /** Reports the bytes that are read from {@code in} in blocks. */
  public static InputStream reading(InputStream in, String name, long total) {
    Progress.Task task = Progress.current().start(name, total);
    return new FilterInputStream(in) {
      private long done;

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        done += Math.max(count, 0);
        task.advanceTo(done);
        return count;
      }

      @Override
      public void close() throws IOException {
        task.close();
        super.close();
      }
    };
  }
}
