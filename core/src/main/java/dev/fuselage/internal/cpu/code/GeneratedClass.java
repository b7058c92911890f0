package dev.fuselage.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_int;

import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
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

/** One hidden subclass of {@link Code}, which is unloaded once no cache or kernel holds it. */
final class GeneratedClass {
  static final ClassDesc FRAME = ClassDesc.of(Frame.class.getName());

  private static final MethodTypeDesc RUN =
      MethodTypeDesc.of(CD_int, FRAME, CD_int.arrayType(), CD_int, CD_int);

  private final ClassDesc name;
  private final List<Routine> routines = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();

  private GeneratedClass(String simpleName) {
    this.name = ClassDesc.of(Code.class.getPackageName(), simpleName);
  }

  /** The loop of {@code signature}, over vectors of {@code lanes} or, for 1, over scalars. */
  static Code compile(Signature signature, int lanes) {
    return Events.compiling(lanes == 1 ? "scalar" : "simd", () -> define(signature, lanes));
  }

  private static Code define(Signature signature, int lanes) {
    String name = lanes == 1 ? "ScalarStage" : "VectorStage";
    GeneratedClass generated = new GeneratedClass(name);
    return HiddenClasses.instantiate(
        MethodHandles.lookup(),
        Code.class,
        name,
        generated.constants,
        builder -> generated.write(builder, signature, lanes));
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

  private void write(ClassBuilder builder, Signature signature, int lanes) {

    builder.withMethodBody("run", RUN, 0, code -> LoopWriter.write(code, this, signature, lanes));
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
