package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.ClassCache;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads methods from the class files of loaded classes. */
final class ClassFiles {
  private static final ClassCache<Optional<ClassModel>> MODELS = new ClassCache<>(ClassFiles::read);

  private ClassFiles() {}

  /** What {@code reading} makes of a method that {@code owner} itself declares with a body. */
  static <T> Optional<T> method(
      Class<?> owner, String name, MethodTypeDesc type, Function<MethodModel, T> reading) {
    ClassModel model =
        MODELS
            .get(owner)
            .orElseThrow(
                () ->
                    new Unliftable(
                        "calls code of " + owner.getName() + ", whose class file cannot be found"));
    synchronized (model) { // a model is parsed as it is read
      return model.methods().stream()
          .filter(
              method ->
                  method.methodName().equalsString(name)
                      && method.methodType().equalsString(type.descriptorString())
                      && !Modifier.isAbstract(method.flags().flagsMask()))
          .findFirst()
          .map(reading);
    }
  }

  /** What {@code reading} makes of a method's instructions; empty if they cannot be found. */
  static <T> Optional<T> scan(
      Class<?> owner, String name, MethodTypeDesc type, Function<List<Instruction>, T> reading) {
    return MODELS.get(owner).isEmpty()
        ? Optional.empty()
        : method(
            owner,
            name,
            type,
            method ->
                reading.apply(
                    method.code().stream()
                        .flatMap(code -> code.elementStream())
                        .filter(Instruction.class::isInstance)
                        .map(Instruction.class::cast)
                        .toList()));
  }

  private static Optional<ClassModel> read(Class<?> type) {
    try (InputStream bytes =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return bytes == null
          ? Optional.empty()
          : Optional.of(ClassFile.of().parse(bytes.readAllBytes()));
    } catch (IOException | IllegalArgumentException unreadable) {
      throw new Unliftable(
          "calls code of "
              + type.getName()
              + ", whose class file cannot be read: "
              + unreadable.getMessage());
    }
  }
}
