package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.fft.RunWriter.Side;
import dev.fuselage.internal.cpu.machine.Processor;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates the loops of {@link Passes}. A loop nest could run the same functions, but it has an
 * array and an index for each of forty operands, and the JIT then takes seconds over it. Here all
 * the points share three arrays and one loop, which compiles ten times sooner.
 */
final class PassWriter {
  /** {@link Step#PAIRS} adds to so many frequencies at once, which share its loads. */
  static final int FREQUENCIES = 2;

  private final RunWriter run;
  private final CodeBuilder code;
  private final LaneMath math;
  private final ScalarType type;
  private final Side roots;

  private PassWriter(RunWriter run, ScalarType type) {
    this.run = run;
    this.code = run.code;
    this.math = run.math;
    this.type = type;
    this.roots = run.roots();
  }

  static RunCode compile(Step step, ScalarType type, int lanes, boolean hasRootsInLanes) {
    return RunWriter.compile(
        lanes == 1 ? "ScalarPass" : "VectorPass",
        type,
        lanes,
        run -> new PassWriter(run, type).write(step, hasRootsInLanes));
  }

  /** Scalar code for runs of very few lanes, whose loop takes one lane of every block instead. */
  static RunCode compileAcrossBlocks(Step step, ScalarType type) {
    return RunWriter.compile(
        "BlocksPass", type, 1, run -> new PassWriter(run, type).writeAcrossBlocks(step));
  }

  private void write(Step step, boolean hasRootsInLanes) {
    ScalarFunction function = step.function(type, Processor.HAS_FMA);
    if (step == Step.PAIRS) {
      writeSums(function);
    } else {
      writeButterflies(function, hasRootsInLanes);
    }
  }

  /** The function takes as many points as it gives, and then roots. */
  private void writeButterflies(ScalarFunction function, boolean hasRootsInLanes) {
    int points = function.results().size() / 2;
    List<Integer> sharedRoots = new ArrayList<>();
    List<Integer> rootRuns = new ArrayList<>();
    for (int k = 0; k < function.parameters().size() / 2 - points; k++) {
      if (hasRootsInLanes) {
        rootRuns.add(run.indexOf(roots, k));
      } else {
        sharedRoots.addAll(broadcast(run.indexOf(roots, k)));
      }
    }
    int[] reads = new int[points];
    int[] writes = new int[points];
    for (int k = 0; k < points; k++) {
      reads[k] = run.indexOf(run.source, k);
      writes[k] = run.indexOf(run.target, k);
    }
    run.forEachVector(
        () -> {
          List<Integer> arguments = new ArrayList<>();
          for (int read : reads) {
            arguments.addAll(run.load(read));
          }
          arguments.addAll(sharedRoots);
          for (int root : rootRuns) {
            arguments.addAll(run.loadAt(roots, run.plus(root, RunWriter.LANE, 1)));
          }
          List<Integer> results = math.apply(function, arguments);
          for (int k = 0; k < points; k++) {
            run.store(results.subList(2 * k, 2 * k + 2), writes[k]);
          }
        });
  }

  /** The loop counts blocks, and the roots' step is that of the first block after block 0. */
  private void writeAcrossBlocks(Step step) {
    ScalarFunction function = step.function(type, Processor.HAS_FMA);
    int points = function.results().size() / 2;
    int fromAdvance = run.field("fromAdvance");
    int toAdvance = run.field("toAdvance");
    run.forEachVector(
        () -> {
          List<Integer> arguments = new ArrayList<>();
          int read = atBlock(run.source.start(), fromAdvance);
          for (int k = 0; k < points; k++) {
            arguments.addAll(run.loadAt(run.source, run.plus(read, run.source.step(), k)));
          }
          int root = atBlock(roots.start(), roots.step());
          for (int k = 0; k < points - 1; k++) {
            arguments.addAll(broadcast(run.plus(root, root, k)));
          }
          List<Integer> results = math.apply(function, arguments);
          int write = atBlock(run.target.start(), toAdvance);
          for (int k = 0; k < points; k++) {
            run.storeAt(results.subList(2 * k, 2 * k + 2), run.plus(write, run.target.step(), k));
          }
        });
  }

  private int atBlock(int start, int advance) {
    code.iload(RunWriter.LANE).iload(advance).imul().iload(start).iadd();
    return run.keep();
  }

  /**
   * For a prime with no butterfly, whose opposite points have been replaced by their sums and
   * differences. The roots of one frequency are neighbours, and those of the next a step on.
   */
  private void writeSums(ScalarFunction addPair) {
    ScalarFunction finish = Step.OPPOSITES.function(type, Processor.HAS_FMA);
    int radix = run.field("radix");
    int frequency = run.field("frequency");
    List<Integer> places = new ArrayList<>();
    for (int j = 0; j < FREQUENCIES; j++) {
      code.iload(frequency).loadConstant(j).iadd();
      int own = run.keep();
      places.add(placeOf(own));
      // Frequency 0 is its own opposite.
      code.iload(radix).iload(own).isub().iload(own).ineg().loadConstant(-1).ishr().iand();
      places.add(placeOf(run.keep()));
    }
    run.forEachVector(
        () -> {
          List<List<Integer>> totals = addUp(addPair, radix);
          for (int j = 0; j < FREQUENCIES; j++) {
            List<Integer> results = math.apply(finish, totals.get(j));
            run.store(results.subList(2, 4), places.get(2 * j + 1));
            run.store(results.subList(0, 2), places.get(2 * j));
          }
        });
  }

  /** The loop over the pairs, from both ends to the middle. */
  private List<List<Integer>> addUp(ScalarFunction addPair, int radix) {
    List<List<Integer>> totals = new ArrayList<>();
    for (int j = 0; j < FREQUENCIES; j++) {
      List<Integer> first = run.load(run.source.start());
      totals.add(List.of(first.getFirst(), first.getLast(), math.zero(), math.zero()));
    }
    int step = run.source.step();
    int low = run.indexOf(run.source, 1);
    code.iload(radix).iconst_1().isub().iload(step).imul().iload(run.source.start()).iadd();
    int high = run.keep();
    int root = run.indexOf(roots, 0);
    Label top = code.newBoundLabel();
    List<Integer> pair = new ArrayList<>(run.load(low));
    pair.addAll(run.load(high));
    code.iinc(root, 1);
    for (int j = 0; j < FREQUENCIES; j++) {
      List<Integer> arguments = new ArrayList<>(pair);
      arguments.addAll(broadcast(run.plus(root, roots.step(), j)));
      arguments.addAll(totals.get(j));
      math.assign(totals.get(j), math.apply(addPair, arguments));
    }
    code.iload(low).iload(step).iadd().istore(low);
    code.iload(high).iload(step).isub().istore(high);
    code.iload(low).iload(high).if_icmplt(top);
    return totals;
  }

  private List<Integer> broadcast(int root) {
    return List.of(
        math.broadcast(roots.array(), root),
        math.broadcast(roots.array(), run.plus(root, roots.im(), 1)));
  }

  private int placeOf(int frequency) {
    code.iload(frequency).iload(run.target.step()).imul().iload(run.target.start()).iadd();
    return run.keep();
  }
}
