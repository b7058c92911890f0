package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.device.MemoryPool;
import dev.fuselage.gpu.internal.device.Programs;
import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.memory.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Queues launches. It waits for one only to learn whether a check in it failed. */
final class Launcher {
  /** Some drivers queue without bound, so every so many launches wait for the device. */
  private static final int MOST_QUEUED = 1024;

  private final Driver driver;
  private final MemoryPool memory;
  private final Programs programs;
  private final AtomicLong launched = new AtomicLong();

  Launcher(Driver driver, MemoryPool memory, Programs programs) {
    this.driver = driver;
    this.memory = memory;
    this.programs = programs;
  }

  /** Queues a launch, which may write to the slots that are {@code written}. */
  void launch(Launch launch, IntFunction<Block> slots, IntPredicate written) {
    List<Block> blocks = launch.slots().stream().map(slots::apply).toList();
    LongStream numbers = launch.numbers().stream().mapToLong(Long::longValue);
    if (!launch.bundled()) {
      launch(launch, blocks, numbers.toArray());
      return;
    }
    try (Bundle bundle = new Bundle(blocks, memory)) {
      LongStream starts = blocks.stream().mapToLong(bundle::startOf);
      launch(launch, List.of(bundle.block()), LongStream.concat(numbers, starts).toArray());
      launch.slots().stream().filter(written::test).map(slots::apply).forEach(bundle::copyBack);
    }
  }

  private void launch(Launch launch, List<Block> blocks, long[] numbers) {
    Driver.Entry kernel = programs.kernel(launch.body());
    long[] failure =
        new long
            [launch.checks().stream().mapToInt(check -> check.detailCount() + 1).max().orElse(0)];
    Block record =
        failure.length == 0 ? null : memory.allocate((long) failure.length * Long.BYTES, true);
    Block spilled = launch.numbersFit() ? null : upload(numbers);
    try {
      List<Argument> arguments = new ArrayList<>();
      blocks.forEach(block -> arguments.add(block.pointer()));
      arguments.add(record == null ? Argument.NULL : record.pointer());
      arguments.add(spilled == null ? Argument.of(numbers) : spilled.pointer());
      kernel.launch(launch.geometry(), arguments);
      if (record != null) {
        record.download(0, Buffer.ofArray(failure), 0, record.byteSize());
      } else if (launched.incrementAndGet() % MOST_QUEUED == 0) {
        driver.finish();
      }
    } finally {
      Stream.of(record, spilled).filter(Objects::nonNull).forEach(Block::release);
    }
    if (failure.length > 0 && failure[0] != 0) {
      Launch.Check check = launch.checks().get((int) failure[0] - 1);
      throw check.failure().toException(Arrays.copyOfRange(failure, 1, 1 + check.detailCount()));
    }
  }

  private Block upload(long[] numbers) {
    Block block = memory.allocate((long) numbers.length * Long.BYTES, false);
    block.upload(Buffer.ofArray(numbers), 0, 0, block.byteSize());
    return block;
  }
}
