package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes vector code's loads from tables, which are Java arrays that do not change. A load ignores
 * its guard: reading any element is harmless, and nothing outside the array is read. All is written
 * out, since the JIT may have stopped inlining by then, and a call would spill every vector.
 */
final class LaneLoads {
  private static final ClassDesc GATHERER = ClassDesc.of(Gatherer.class.getName());

  private final CodeBuilder code;
  private final ScalarEmitter scalar;
  private final int width;
  private final Label abandon;
  private final Map<Integer, Variables> tables = new HashMap<>();

  /** With {@code runStarts} the number of places at which all the lanes fit. */
  private record Variables(ScalarType type, int array, int origin, int length, int runStarts) {}

  /** Writes the code that fetches the function's tables. */
  LaneLoads(
      CodeBuilder code, ScalarEmitter scalar, ScalarFunction function, int width, Label abandon) {
    this.code = code;
    this.scalar = scalar;
    this.width = width;
    this.abandon = abandon;
    for (Instruction access : function.tableAccesses()) {
      tables.computeIfAbsent(
          ((Operation.TableAccess) access.operation()).table(),
          table -> fetch(table, access.type()));
    }
  }

  /** The one element that all lanes read. */
  Local uniform(ScalarType type, int table, Local offset) {
    Variables variables = requireNonNull(tables.get(table));
    Local element = scalar.copy(new Local.Literal(type, 0));
    Label outside = code.newLabel();
    Label end = code.newLabel();
    int index = indexOf(variables, offset, 1, outside);
    scalar.assign(
        List.of(element),
        List.of(scalar.load(type, () -> code.aload(variables.array).iload(index))));
    code.goto_(end).labelBinding(outside);
    scalar.push(offset).lload(variables.origin).ladd().l2i();
    code.loadConstant(type.byteSize() - 1).iand().ifne(abandon).labelBinding(end);
    return element;
  }

  /**
   * What pushes an array and the index of the elements along a ramp: where they lie, if they are
   * neighbours.
   */
  Runnable alongRamp(int table, Local first, Local slope) {
    Variables variables = requireNonNull(tables.get(table));
    Label scattered = code.newLabel();
    Label end = code.newLabel();
    scalar.push(slope).loadConstant((long) variables.type.byteSize()).lcmp().ifne(scattered);
    int index = indexOf(variables, first, width, scattered);
    code.aload(variables.array).goto_(end).labelBinding(scattered).iconst_0().istore(index);
    pushGatherer();
    scalar.pushTable(table);
    scalar.push(first);
    scalar.push(slope).loadConstant(width);
    code.invokevirtual(
        GATHERER,
        "alongRamp",
        MethodTypeDesc.of(CD_Object, ScalarEmitter.TABLE, CD_long, CD_long, CD_int));
    int array =
        Registers.keep(
            TypeKind.REFERENCE, code.checkcast(arrayOf(variables.type)).labelBinding(end));
    return () -> code.aload(array).iload(index);
  }

  /**
   * The same for the elements at offsets that {@code storeOffsets} puts in the place that it is
   * given.
   */
  Runnable gathered(int table, Consumer<Runnable> storeOffsets) {
    storeOffsets.accept(
        () -> pushGatherer().getfield(GATHERER, "offsets", CD_long.arrayType()).iconst_0());
    pushGatherer();
    scalar.pushTable(table).loadConstant(width);
    code.invokevirtual(
        GATHERER, "atOffsets", MethodTypeDesc.of(CD_Object, ScalarEmitter.TABLE, CD_int));
    int array =
        Registers.keep(
            TypeKind.REFERENCE, code.checkcast(arrayOf(requireNonNull(tables.get(table)).type)));
    return () -> code.aload(array).iconst_0();
  }

  /**
   * The variable with the index of an offset, unless it lies between elements, or so many from
   * there reach outside.
   */
  private int indexOf(Variables table, Local offset, int count, Label otherwise) {
    // One test serves, as a rotation takes any odd bytes to the top.
    scalar.push(offset).lload(table.origin).ladd().loadConstant(table.type.sizeShift());
    code.invokestatic(CD_Long, "rotateRight", MethodTypeDesc.of(CD_long, CD_long, CD_int));
    int index = Registers.keep(TypeKind.LONG, code);
    code.lload(index).lload(count == 1 ? table.length : table.runStarts);
    code.invokestatic(CD_Long, "compareUnsigned", MethodTypeDesc.of(CD_int, CD_long, CD_long));
    return Registers.keep(TypeKind.INT, code.ifge(otherwise).lload(index).l2i());
  }

  private Variables fetch(int table, ScalarType type) {
    scalar
        .pushTable(table)
        .getfield(ScalarEmitter.TABLE, "elements", CD_Object)
        .checkcast(arrayOf(type));
    int array = Registers.keep(TypeKind.REFERENCE, code);
    int origin =
        Registers.keep(
            TypeKind.LONG,
            scalar.pushTable(table).getfield(ScalarEmitter.TABLE, "origin", CD_long));
    int length = Registers.keep(TypeKind.LONG, code.aload(array).arraylength().i2l());
    code.aload(array).arraylength().loadConstant(width - 1).isub().iconst_0();
    code.invokestatic(CD_Integer, "max", MethodTypeDesc.of(CD_int, CD_int, CD_int)).i2l();
    return new Variables(type, array, origin, length, Registers.keep(TypeKind.LONG, code));
  }

  private CodeBuilder pushGatherer() {
    return Registers.pushFrame(code)
        .invokevirtual(GeneratedClass.FRAME, "gatherer", MethodTypeDesc.of(GATHERER));
  }

  private static ClassDesc arrayOf(ScalarType type) {
    return ScalarOps.elementKind(type).upperBound().arrayType();
  }
}
