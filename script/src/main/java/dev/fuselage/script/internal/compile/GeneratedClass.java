package dev.fuselage.script.internal.compile;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes and loads a hidden class, which is unloaded once nothing holds its instance. */
final class GeneratedClass {
  /** HotSpot never compiles a method of more bytes than this. */
  private static final int HUGE_METHOD = 8000;

  private GeneratedClass() {}

  /**
   * The one instance of a new subclass, whose method {@code run} has this type and body.
   *
   * @throws Refusal if the JIT would not take the method
   */
  static <T> T instantiate(
      Class<T> base, String name, MethodTypeDesc run, Consumer<MethodWriter> body) {
    List<Object> constants = new ArrayList<>();
    byte[] bytes;
    try {
      bytes =
          write(
              MethodWriter.named(base),
              name,
              run,
              code -> body.accept(new MethodWriter(code, constants)));
    } catch (IllegalArgumentException beyondTheFormat) {
      throw tooLong();
    }
    if (bytes.length > HUGE_METHOD && longestMethod(bytes) > HUGE_METHOD) {
      throw tooLong();
    }
    try {
      Class<?> loaded =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(bytes, List.copyOf(constants), true)
              .lookupClass();
      return loaded.asSubclass(base).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated " + base.getSimpleName(), e);
    }
  }

  private static byte[] write(
      ClassDesc base, String name, MethodTypeDesc run, Consumer<CodeBuilder> body) {
    return ClassFile.of(ClassFile.ShortJumpsOption.FAIL_ON_SHORT_JUMPS)
        .build(
            ClassDesc.of(GeneratedClass.class.getPackageName(), name),
            type ->
                type.withFlags(ClassFile.ACC_FINAL)
                    .withSuperclass(base)
                    .withMethodBody(
                        ConstantDescs.INIT_NAME,
                        ConstantDescs.MTD_void,
                        0,
                        code ->
                            code.aload(0)
                                .invokespecial(
                                    base, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                                .return_())
                    .withMethodBody("run", run, 0, body));
  }

  private static Refusal tooLong() {
    return new Refusal("is too long for one method");
  }

  private static int longestMethod(byte[] bytes) {
    int longest = 0;
    for (MethodModel method : ClassFile.of().parse(bytes).methods()) {
      longest =
          Math.max(longest, method.findAttribute(Attributes.code()).orElseThrow().codeLength());
    }
    return longest;
  }
}
