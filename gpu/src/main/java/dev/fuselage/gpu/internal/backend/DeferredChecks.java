package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.device.MemoryPool;
import dev.fuselage.internal.memory.Buffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * One record of a failure for many launches, so that the host need not wait for each that may fail.
 *
 * <p>A kernel that fails leaves its results unwritten, and later ones might take those for offsets.
 * So each starts by looking at a word of the record that halts it. That word is set by a copy
 * between launches, as all the work-items of a group must see the same before they meet a barrier.
 */
final class DeferredChecks implements AutoCloseable {
  private static final String ENTRY = "KERNEL run(CONTEXT) {";
  private static final int LENGTH = 64;
  private static final int HALT = LENGTH - 1;

  /** Which of the launches that may fail was the last to start. */
  private static final int CULPRIT = LENGTH - 2;

  /** A loop that has failed need not queue all its steps. So rare a wait costs nothing. */
  private static final int LAUNCHES_BETWEEN_LOOKS = 1 << 14;

  private final Block record;
  private final List<Launch> suspects = new ArrayList<>();
  private final Map<Launch, String> texts = new IdentityHashMap<>();
  private long launched;

  DeferredChecks(MemoryPool memory) {
    this.record = memory.allocate((long) LENGTH * Long.BYTES, true);
  }

  /** Whether the record has room for the details of a launch's failures. */
  static boolean covers(Launch launch) {
    return launch.recordLength() <= CULPRIT;
  }

  Block record() {
    return record;
  }

  /** The text of a launch's kernel, made to halt after a failure. */
  String textOf(Launch launch) {
    return texts.computeIfAbsent(launch, this::guarded);
  }

  void afterQueuing(Launch launch) {
    if (!launch.checks().isEmpty()) {
      record.copy(0, record, (long) HALT * Long.BYTES, Long.BYTES);
    }
    if (++launched % LAUNCHES_BETWEEN_LOOKS == 0) {
      throwAnyFailure();
    }
  }

  /** Waits for the launches so far, and throws if one has failed. */
  void throwAnyFailure() {
    long[] words = new long[LENGTH];
    record.download(0, Buffer.ofArray(words), 0, record.byteSize());
    if (words[0] != 0) {
      throw suspects.get((int) words[CULPRIT]).failure(words);
    }
  }

  @Override
  public void close() {
    record.release();
  }

  private String guarded(Launch launch) {
    String guard = "\n  if (failure[" + HALT + "]) return;";
    if (!launch.checks().isEmpty()) {
      int number = 0;
      while (number < suspects.size() && !suspects.get(number).checks().equals(launch.checks())) {
        number++;
      }
      if (number == suspects.size()) {
        suspects.add(launch);
      }
      guard += "\n  if (GLOBAL_ID == 0) failure[" + CULPRIT + "] = " + number + ";";
    }
    return launch.body().replace(ENTRY, ENTRY + guard);
  }
}
