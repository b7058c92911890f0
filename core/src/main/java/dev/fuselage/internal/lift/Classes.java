package dev.fuselage.internal.lift;

import dev.fuselage.Index;
import dev.fuselage.Scalars;
import dev.fuselage.internal.loader.Origins;
import dev.fuselage.type.Complex;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds classes, fields and methods as the JVM would. */
final class Classes {
  /** The JDK's classes whose code is plain arithmetic, or only passes arguments on. */
  private static final Set<String> INLINED =
      Set.of(
          "java.lang.Math",
          "java.lang.Number",
          "java.lang.Object",
          "java.lang.Record",
          "java.util.Objects",
          "java.util.Comparator",
          "java.util.Comparators$NaturalOrderComparator",
          "java.util.Collections$ReverseComparator");

  private Classes() {}

  /** The class that code in {@code from} means by a name. */
  static Class<?> resolve(ClassDesc name, Class<?> from) {
    try {
      return name.isPrimitive()
          ? Class.forPrimitiveName(name.displayName())
          : name.isArray()
              ? resolve(name.componentType(), from).arrayType()
              : Class.forName(
                  name.descriptorString()
                      .substring(1, name.descriptorString().length() - 1)
                      .replace('/', '.'),
                  false,
                  from.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new Unliftable("uses the class " + name.displayName() + ", which cannot be loaded");
    }
  }

  /** Makes a field or a method usable by reflection; {@code verb} says what the lambda does. */
  static <M extends AccessibleObject & Member> void open(M member, String verb) {
    Class<?> home = member.getDeclaringClass();
    if (!member.trySetAccessible()) {
      String cure =
          ", which needs `opens "
              + home.getPackageName()
              + " to dev.fuselage;` in "
              + home.getModule();
      throw new Unliftable(
          verb + " " + home.getName() + "." + member.getName() + (Origins.isJdk(home) ? "" : cure));
    }
  }

  /** The instance fields, inherited ones first. A record's are in the order of its components. */
  static List<Field> fieldsOf(Class<?> type) {
    if (type.isRecord()) {
      return Arrays.stream(type.getRecordComponents())
          .map(component -> field(type, component.getName()))
          .toList();
    }
    Stream<Field> own =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()));
    return Stream.concat(
            type.getSuperclass() == null ? Stream.of() : fieldsOf(type.getSuperclass()).stream(),
            own)
        .toList();
  }

  static Field field(Class<?> owner, String name) {
    return supertypes(owner).stream()
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Unliftable(
                    "reads " + owner.getName() + "." + name + ", which cannot be found"));
  }

  /** The code that a call runs, given the class to search from. */
  static Bytecode method(Class<?> from, String name, MethodTypeDesc type) {
    if (Origins.isJdk(from)
        && (from == String.class
            || type.returnType().equals(ConstantDescs.CD_String)
            || type.parameterList().contains(ConstantDescs.CD_String))) {
      throw new Unliftable("uses a string, in " + from.getName() + "." + name);
    }
    for (Class<?> owner : supertypes(from)) {
      if (owner.isHidden()) {
        throw new Unliftable(
            "calls a lambda or method reference of "
                + Stream.of(owner.getInterfaces()).findFirst().orElse(owner).getName()
                + ", which is not one of Fuselage's interfaces, and so has no bytecode to read");
      }
      if (declares(owner, name, type, owner != from && owner.isInterface())) {
        if (!isInlined(owner) || !(Bytecode.declared(owner, name, type) instanceof Bytecode code)) {
          break;
        }
        return code;
      }
    }
    throw new Unliftable("calls " + from.getName() + "." + name);
  }

  /** Whether {@code owner} declares this method as private, so that no subclass overrides it. */
  static boolean isPrivate(Class<?> owner, String name, MethodTypeDesc type) {
    return declared(owner, name, type)
        .anyMatch(method -> Modifier.isPrivate(method.getModifiers()));
  }

  /** Whether a call of a lambda's interface runs the lambda, and not a default method beside it. */
  static boolean isAbstractIn(Class<?> face, String name, MethodTypeDesc type) {
    return matching(face.getMethods(), name, type).noneMatch(Method::isDefault);
  }

  /** Refuses a method that may only seem to override one that is hidden in another package. */
  static void requireOverrides(Bytecode found, Class<?> named, MethodTypeDesc type) {
    for (Class<?> owner = named; owner != null; owner = owner.getSuperclass()) {
      if (declared(owner, found.name, type).findAny().orElse(null) instanceof Method method) {
        if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0
            && !owner.getPackageName().equals(found.owner.getPackageName())) {
          throw new Unliftable(
              "calls " + owner.getName() + "." + found.name + ", which another package redeclares");
        }
        return;
      }
    }
  }

  /** An interface does not pass on its static and private methods. */
  private static boolean declares(
      Class<?> owner, String name, MethodTypeDesc type, boolean onlyDefaults) {
    return name.equals(ConstantDescs.INIT_NAME)
        || declared(owner, name, type)
            .anyMatch(
                method ->
                    onlyDefaults
                        ? method.isDefault()
                        : !Modifier.isAbstract(method.getModifiers()));
  }

  private static Stream<Method> declared(Class<?> owner, String name, MethodTypeDesc type) {
    return matching(owner.getDeclaredMethods(), name, type);
  }

  private static Stream<Method> matching(Method[] methods, String name, MethodTypeDesc type) {
    return Arrays.stream(methods)
        .filter(
            method ->
                method.getName().equals(name)
                    && MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                        .descriptorString()
                        .equals(type.descriptorString()));
  }

  /** Of Fuselage's own code, only that of its plain values is fit for a kernel. */
  private static boolean isInlined(Class<?> owner) {
    return Origins.isUsers(owner)
        || Primitives.isBox(owner)
        || INLINED.contains(owner.getName())
        || owner.getPackageName().equals("java.util.function")
        || owner == Complex.class
        || owner == Scalars.class
        || owner.getNestHost() == Index.class;
  }

  /**
   * The class and its superclasses, then their interfaces with each before those that it extends.
   */
  private static List<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> next = type; next != null; next = next.getSuperclass()) {
      all.add(next);
    }
    for (int i = 0; i < all.size(); i++) {
      all.addAll(List.of(all.get(i).getInterfaces()));
    }
    return List.copyOf(new LinkedHashSet<>(all.reversed())).reversed();
  }
}
