package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.loop.peel.IndexArithmetic;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What is known of a loop's function before any call. */
final class LambdaBody {
  final ScalarFunction function;

  /** How many of the first parameters are indices. */
  final int rank;

  final int scalarCount;
  final IndexArithmetic arithmetic;

  /** The scalars that tests and offsets depend on, by their numbers among the scalars. */
  final int[] decisiveScalars;

  /** The positions of the table accesses that are not in an inner loop. */
  final int[] accesses;

  /** The positions of the other instructions that have effects or use tables. */
  final int[] obstacles;

  final BitSet writtenTables;
  final boolean hasAtomics;

  LambdaBody(ScalarFunction function, int rank) {
    this.function = function;
    this.rank = rank;
    this.scalarCount = function.parameters().size() - rank;
    this.arithmetic = new IndexArithmetic(function);
    this.decisiveScalars =
        arithmetic.parameters().filter(index -> index >= rank).map(index -> index - rank).toArray();
    this.accesses = positions().filter(this::isAccess).toArray();
    this.obstacles = positions().filter(this::isObstacle).toArray();
    this.writtenTables = function.writtenTables();
    this.hasAtomics =
        function.tableAccesses().stream()
            .anyMatch(access -> access.operation() instanceof Operation.Atomic);
  }

  private IntStream positions() {
    return IntStream.range(0, function.instructions().size());
  }

  private boolean isAccess(int position) {
    return function.instruction(position).operation() instanceof Operation.TableAccess;
  }

  private boolean isObstacle(int position) {
    Instruction instruction = function.instruction(position);
    return !isAccess(position)
        && (instruction.hasEffect()
            || (instruction.operation() instanceof Operation.Loop(ScalarFunction body)
                && body.usesTables()));
  }
}
