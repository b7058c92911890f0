package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_int;

import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** One hidden class, which is unloaded once no cache or kernel holds it. */
public final class GeneratedClass {
  static final ClassDesc FRAME = ClassDesc.of(Frame.class.getName());

  private static final MethodTypeDesc RUN =
      MethodTypeDesc.of(CD_int, FRAME, CD_int.arrayType(), CD_int, CD_int, CD_int, CD_int);
  private static final MethodTypeDesc RUN_PIECE =
      MethodTypeDesc.of(ConstantDescs.CD_void, FRAME, ConstantDescs.CD_long.arrayType());

  /** HotSpot never compiles a method of more bytes than this. */
  private static final int HUGE_METHOD = 8000;

  /** A nest of this {@link #sizeOf size} is a huge method, yet far from the class file's limits. */
  private static final int LARGEST_SIZE = 2500;

  private static final LongAdder NESTS = new LongAdder();

  private final ClassDesc name;
  private final List<Routine> routines = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();

  private GeneratedClass(String simpleName) {
    this.name = ClassDesc.of(Code.class.getPackageName(), simpleName);
  }

  public static Code compile(LoopNest nest, Unrolling unrolling) {
    NESTS.increment();
    return Events.compiling(
        unrolling.lanes() == 1 ? "scalar" : "simd", () -> define(nest, unrolling));
  }

  /** How many nests it has compiled since the JVM started. */
  public static long nestCount() {
    return NESTS.sum();
  }

  /** Vector code takes about twice the bytes of scalar code. */
  public static boolean fitsVectors(LoopNest nest) {
    return sizeOf(nest) <= LARGEST_SIZE / 2;
  }

  /** The instructions of {@code function} at these positions. */
  static Piece compilePiece(ScalarFunction function, List<Integer> positions) {
    GeneratedClass generated = new GeneratedClass("ScalarPiece");
    byte[] bytes =
        generated.write(
            Piece.class,
            RUN_PIECE,
            code -> PieceWriter.write(code, generated, function, positions));
    return HiddenClasses.instantiate(
        MethodHandles.lookup(), Piece.class, bytes, generated.constants);
  }

  /** A pure function of up to three doubles. */
  static DoubleRoutine compileRoutine(ScalarFunction function) {
    GeneratedClass generated = new GeneratedClass("ScalarRoutine");
    byte[] bytes =
        generated.write(
            DoubleRoutine.class,
            RoutineWriter.RUN,
            code -> RoutineWriter.write(code, generated, function));
    return HiddenClasses.instantiate(
        MethodHandles.lookup(), DoubleRoutine.class, bytes, generated.constants);
  }

  /** A function of one or two parameters, on canonical bits. */
  static BitsFunction compileBits(ScalarFunction function) {
    GeneratedClass generated = new GeneratedClass("ScalarBits");
    byte[] bytes =
        generated.write(
            BitsFunction.class,
            BitsFunction.RUN,
            code -> BitsFunction.write(code, generated, function));
    return HiddenClasses.instantiate(
        MethodHandles.lookup(), BitsFunction.class, bytes, generated.constants);
  }

  private static long sizeOf(LoopNest nest) {
    return SplitFunction.sizeOf(nest.function()) + 14L * nest.operands().size();
  }

  private static Code define(LoopNest nest, Unrolling unrolling) {
    if (sizeOf(nest) > LARGEST_SIZE) {
      return new LaneByLane(nest);
    }
    boolean isScalar = unrolling.lanes() == 1;
    GeneratedClass generated = new GeneratedClass(isScalar ? "ScalarNest" : "VectorNest");
    byte[] bytes =
        generated.write(
            Code.class, RUN, code -> NestWriter.write(code, generated, nest, unrolling));
    return isScalar && hasHugeMethod(bytes)
        ? new LaneByLane(nest)
        : HiddenClasses.instantiate(MethodHandles.lookup(), Code.class, bytes, generated.constants);
  }

  private static boolean hasHugeMethod(byte[] bytes) {
    return bytes.length > HUGE_METHOD
        && ClassFile.of().parse(bytes).methods().stream()
            .flatMap(method -> method.findAttribute(Attributes.code()).stream())
            .anyMatch(code -> code.codeLength() > HUGE_METHOD);
  }

  /** Calls a routine, on arguments that are on the stack. */
  void invoke(CodeBuilder code, Routine routine) {
    if (!routines.contains(routine)) {
      routines.add(routine);
    }
    code.invokestatic(name, methodName(routine), methodType(routine));
  }

  void pushConstant(CodeBuilder code, Object constant, ClassDesc type) {
    code.ldc(
        DynamicConstantDesc.ofNamed(
            ConstantDescs.BSM_CLASS_DATA_AT, ConstantDescs.DEFAULT_NAME, type, constants.size()));
    constants.add(constant);
  }

  private byte[] write(Class<?> base, MethodTypeDesc type, Consumer<CodeBuilder> run) {
    return HiddenClasses.write(
        base,
        name.displayName(),
        builder -> writeRoutines(builder.withMethodBody("run", type, ClassFile.ACC_PUBLIC, run)));
  }

  private void writeRoutines(ClassBuilder builder) {
    // Writing one routine may add another.
    for (int i = 0; i < routines.size(); i++) {
      Routine routine = routines.get(i);
      builder.withMethodBody(
          methodName(routine),
          methodType(routine),
          ClassFile.ACC_STATIC,
          code -> writeRoutine(code, routine.function()));
    }
  }

  private void writeRoutine(CodeBuilder code, ScalarFunction function) {
    List<Local> arguments = new ArrayList<>();
    for (ScalarType type : function.parameters()) {
      arguments.add(new Local.Scalar(type, code.parameterSlot(arguments.size())));
    }
    ScalarEmitter emitter = new ScalarEmitter(code, this);
    emitter.prepare(function.instructions());
    Local result = emitter.inline(function, arguments).getFirst();
    emitter.push(result).return_(ScalarOps.kind(result.type()));
  }

  private String methodName(Routine routine) {
    return routine.name().concat(Integer.toString(routines.indexOf(routine)));
  }

  private static MethodTypeDesc methodType(Routine routine) {
    List<ClassDesc> parameters = new ArrayList<>();
    for (ScalarType type : routine.function().parameters()) {
      parameters.add(ScalarOps.kind(type).upperBound());
    }
    return MethodTypeDesc.of(
        ScalarOps.kind(routine.function().resultTypes().getFirst()).upperBound(), parameters);
  }
}
