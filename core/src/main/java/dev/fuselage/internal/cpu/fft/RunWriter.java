package dev.fuselage.internal.cpu.fft;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.cpu.emit.HiddenClasses;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes the frame of a {@link RunCode}: its arguments, its indices and its loop. An int is named
 * by its variable.
 */
final class RunWriter {
  /** The variable that counts the lanes. */
  static final int LANE = 2;

  private static final ClassDesc RUN = ClassDesc.of(Run.class.getName());
  private static final int ARGUMENTS = 1;
  private static final int END_LANE = 3;

  final CodeBuilder code;
  final LaneMath math;
  final Side source;
  final Side target;

  /** An array, its first point, the step to the next, and the distance to an imaginary part. */
  record Side(int array, int start, int step, int im) {}

  private RunWriter(CodeBuilder code, LaneMath math) {
    this.code = code;
    this.math = math;
    // A branch of its own, so that a trial's empty calls leave the loop's profile alone.
    Label work = code.newLabel();
    code.iload(LANE).iload(END_LANE).if_icmplt(work).return_().labelBinding(work);
    this.source = side("source", "from");
    this.target = side("target", "to");
  }

  static RunCode compile(String name, ScalarType type, int lanes, Consumer<RunWriter> body) {
    List<Object> constants = new ArrayList<>();
    return HiddenClasses.instantiate(
        MethodHandles.lookup(),
        RunCode.class,
        name,
        constants,
        builder ->
            builder.withMethodBody(
                "run",
                MethodTypeDesc.of(CD_void, RUN, CD_int, CD_int),
                0,
                code -> {
                  body.accept(new RunWriter(code, new LaneMath(code, type, lanes, constants)));
                  code.return_();
                }));
  }

  Side roots() {
    return side("roots", "root");
  }

  void forEachVector(Runnable body) {
    Label top = code.newBoundLabel();
    body.run();
    code.iinc(LANE, math.lanes).iload(LANE).iload(END_LANE).if_icmplt(top);
  }

  /** The two parts of the source's point at this index, in the current lanes. */
  List<Integer> load(int point) {
    return loadAt(source, plus(point, LANE, 1));
  }

  List<Integer> loadAt(Side side, int re) {
    return List.of(math.load(side.array, re), math.load(side.array, plus(re, side.im, 1)));
  }

  void store(List<Integer> parts, int point) {
    storeAt(parts, plus(point, LANE, 1));
  }

  void storeAt(List<Integer> parts, int re) {
    math.store(parts.getFirst(), target.array, re);
    math.store(parts.getLast(), target.array, plus(re, target.im, 1));
  }

  int indexOf(Side side, int point) {
    return plus(side.start, side.step, point);
  }

  int plus(int index, int step, int times) {
    code.iload(step).loadConstant(times).imul().iload(index).iadd();
    return keep();
  }

  int field(String name) {
    code.aload(ARGUMENTS).getfield(RUN, name, CD_int);
    return keep();
  }

  /** Pops an int into a new variable. */
  int keep() {
    int variable = code.allocateLocal(TypeKind.INT);
    code.istore(variable);
    return variable;
  }

  private Side side(String arrayName, String startName) {
    int array = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(ARGUMENTS).getfield(RUN, arrayName, CD_Object).checkcast(math.array()).astore(array);
    return new Side(
        array, field(startName), field(startName.concat("Step")), field(arrayName.concat("Im")));
  }
}
