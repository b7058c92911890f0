package dev.fuselage.internal.cpu.emit;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.function.Consumer;

/** Loads generated code. A hidden class is unloaded once nothing holds its instance. */
public final class HiddenClasses {
  private static final MethodTypeDesc NO_ARGUMENTS = MethodTypeDesc.of(ConstantDescs.CD_void);

  private HiddenClasses() {}

  /**
   * The one instance of a new subclass of {@code base}, in the package of {@code lookup}.
   *
   * @param constants its class data, which writing the methods may add to
   */
  public static <T> T instantiate(
      MethodHandles.Lookup lookup,
      Class<T> base,
      String name,
      List<Object> constants,
      Consumer<ClassBuilder> methods) {
    return instantiate(lookup, base, write(base, name, methods), constants);
  }

  static byte[] write(Class<?> base, String name, Consumer<ClassBuilder> methods) {
    ClassDesc superclass = ClassDesc.of(base.getName());
    return ClassFile.of()
        .build(
            ClassDesc.of(base.getPackageName(), name),
            type ->
                methods.accept(
                    type.withFlags(ClassFile.ACC_FINAL)
                        .withSuperclass(superclass)
                        .withMethodBody(
                            ConstantDescs.INIT_NAME,
                            NO_ARGUMENTS,
                            0,
                            code ->
                                code.aload(0)
                                    .invokespecial(
                                        superclass, ConstantDescs.INIT_NAME, NO_ARGUMENTS)
                                    .return_())));
  }

  static <T> T instantiate(
      MethodHandles.Lookup lookup, Class<T> base, byte[] bytes, List<Object> constants) {
    try {
      Class<?> loaded =
          lookup.defineHiddenClassWithClassData(bytes, List.copyOf(constants), true).lookupClass();
      Constructor<?> constructor = loaded.getDeclaredConstructor();
      constructor.setAccessible(true); // it may be in another of this module's packages
      return base.cast(constructor.newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated " + base.getSimpleName(), e);
    }
  }
}
