package dev.fuselage.gpu.internal.backend;

import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.device.MemoryPool;
import dev.fuselage.gpu.internal.device.Programs;
import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import dev.fuselage.internal.memory.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/** Queues launches. It waits for one only to learn whether a check in it failed. */
final class Launcher {
  /** Some drivers queue without bound, so every so many launches wait for the device. */
  private static final int MOST_QUEUED = 1024;

  private final Driver driver;
  private final MemoryPool memory;
  private final Programs programs;
  private final AtomicLong launched = new AtomicLong();
  private final ScopedValue<DeferredChecks> deferred = ScopedValue.newInstance();

  Launcher(Driver driver, MemoryPool memory, Programs programs) {
    this.driver = driver;
    this.memory = memory;
    this.programs = programs;
  }

  /** Queues a launch with these numbers. It may write to the slots that are {@code written}. */
  void launch(Launch launch, long[] numbers, IntFunction<Block> slots, IntPredicate written) {
    List<Block> blocks = launch.slots().stream().map(slots::apply).toList();
    if (!launch.bundled()) {
      launch(launch, blocks, numbers);
      return;
    }
    try (Bundle bundle = new Bundle(blocks, memory)) {
      LongStream starts = blocks.stream().mapToLong(bundle::startOf);
      launch(
          launch,
          List.of(bundle.block()),
          LongStream.concat(LongStream.of(numbers), starts).toArray());
      launch.slots().stream().filter(written::test).map(slots::apply).forEach(bundle::copyBack);
    }
  }

  /** Runs work whose launches are not waited for, and then throws the first failure among them. */
  void checkAtEnd(Runnable work) {
    try (DeferredChecks checks = new DeferredChecks(memory)) {
      ScopedValue.where(deferred, checks).run(work);
      checks.throwAnyFailure();
    }
  }

  void throwAnyFailure() {
    if (deferred.isBound()) {
      deferred.get().throwAnyFailure();
    }
  }

  /** Whether launches are now made to halt after a failure, which changes their code. */
  boolean defersChecks() {
    return deferred.isBound();
  }

  /** The limits of the code that a launch would now run, which this compiles. */
  LaunchLimits limitsOf(Launch launch) {
    return programs
        .kernel(isDeferred(launch) ? deferred.get().textOf(launch) : launch.body())
        .limits();
  }

  private boolean isDeferred(Launch launch) {
    return defersChecks() && DeferredChecks.covers(launch);
  }

  private void launch(Launch launch, List<Block> blocks, long[] numbers) {
    if (isDeferred(launch)) {
      DeferredChecks checks = deferred.get();
      queue(launch, checks.textOf(launch), blocks, checks.record().pointer(), numbers);
      checks.afterQueuing(launch);
    } else if (launch.checks().isEmpty()) {
      queue(launch, launch.body(), blocks, Argument.NULL, numbers);
    } else {
      throwAnyFailure();
      launchAndCheck(launch, blocks, numbers);
    }
  }

  private void launchAndCheck(Launch launch, List<Block> blocks, long[] numbers) {
    long[] failure = new long[launch.recordLength()];
    Block record = memory.allocate((long) failure.length * Long.BYTES, true);
    try {
      queue(launch, launch.body(), blocks, record.pointer(), numbers);
      record.download(0, Buffer.ofArray(failure), 0, record.byteSize());
    } finally {
      record.release();
    }
    if (failure[0] != 0) {
      throw launch.failure(failure);
    }
  }

  private void queue(
      Launch launch, String text, List<Block> blocks, Argument record, long[] numbers) {
    Driver.Entry kernel = programs.kernel(text);
    Block spilled = launch.numbersFit() ? null : upload(numbers);
    try {
      List<Argument> arguments = new ArrayList<>();
      blocks.forEach(block -> arguments.add(block.pointer()));
      arguments.add(record);
      arguments.add(spilled == null ? Argument.of(numbers) : spilled.pointer());
      kernel.launch(launch.geometry(), arguments);
      if (launched.incrementAndGet() % MOST_QUEUED == 0) {
        driver.finish();
      }
    } finally {
      if (spilled != null) {
        spilled.release();
      }
    }
  }

  private Block upload(long[] numbers) {
    Block block = memory.allocate((long) numbers.length * Long.BYTES, false);
    block.upload(Buffer.ofArray(numbers), 0, 0, block.byteSize());
    return block;
  }
}
