package dev.fuselage.cli;

import dev.fuselage.io.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** Shows the outermost task on one line of a terminal, once it has taken long enough to wonder. */
final class ProgressBar implements Progress {
  private static final long PATIENCE_NANOS = 1_000_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int WIDTH = 30;
  private static final int LONGEST_NAME = 36;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream terminal;
  private final LongSupplier nanoClock;
  private boolean isBusy;
  private boolean isShown;

  ProgressBar(PrintStream terminal, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.nanoClock = nanoClock;
  }

  @Override
  public Task start(String name, long total) {
    if (isBusy) {
      return _ -> {};
    }
    isBusy = true;
    return new Task() {
      private long due = nanoClock.getAsLong() + PATIENCE_NANOS;

      @Override
      public void advanceTo(long done) {
        long now = nanoClock.getAsLong();
        if (now - due >= 0) {
          due = now + REDRAW_NANOS;
          isShown = true;
          terminal.print(ERASE_LINE + line(name, done, total));
        }
      }

      @Override
      public void close() {
        erase();
        isBusy = false;
      }
    };
  }

  /** Writes to {@code output}, which may be the same terminal, with the bar out of the way. */
  Appendable sharing(PrintStream output) {
    return new PrintStream(output, true, output.charset()) {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        erase();
        output.write(bytes, offset, length);
      }
    };
  }

  private void erase() {
    if (isShown) {
      terminal.print(ERASE_LINE);
      isShown = false;
    }
  }

  private static String line(String name, long done, long total) {
    String label =
        name.substring(Math.max(0, name.length() - LONGEST_NAME)).replaceAll("\\p{Cc}", "?");
    if (total <= 0) {
      return label + ": " + done;
    }
    double share = Math.min(1, (double) done / total);
    int filled = (int) (share * WIDTH);
    return "%s [%s%s] %d%%"
        .formatted(label, "#".repeat(filled), " ".repeat(WIDTH - filled), (int) (100 * share));
  }
}
