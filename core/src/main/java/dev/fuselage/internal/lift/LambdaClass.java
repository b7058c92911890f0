package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.loader.ClassCache;
import java.io.Serializable;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What all the lambdas of one class have in common. The first of them is serialized to learn it,
 * and the values that later ones captured are read from their fields.
 */
final class LambdaClass {
  private static final ClassCache<AtomicReference<@Nullable LambdaClass>> KNOWN =
      new ClassCache<>(_ -> new AtomicReference<>());

  private final Class<?> type;

  /** It has no captured values, which would stay alive with the class. */
  private final SerializedLambda description;

  private final int captureCount;

  /** Null where a module does not open them. There each call has to serialize its lambda. */
  private final Field @Nullable [] fields;

  private volatile @Nullable MethodType instantiatedType;

  private LambdaClass(Class<?> type, SerializedLambda first) {
    this.type = type;
    this.description =
        new SerializedLambda(
            Classes.resolve(ClassDesc.ofInternalName(first.getCapturingClass()), type),
            first.getFunctionalInterfaceClass(),
            first.getFunctionalInterfaceMethodName(),
            first.getFunctionalInterfaceMethodSignature(),
            first.getImplMethodKind(),
            first.getImplClass(),
            first.getImplMethodName(),
            first.getImplMethodSignature(),
            first.getInstantiatedMethodType(),
            new Object[0]);
    this.captureCount = first.getCapturedArgCount();
    this.fields = captureFields(type, captureCount);
  }

  /** The class of a lambda, or null if the object is no serializable lambda. */
  static @Nullable LambdaClass of(Object lambda) {
    if (!(lambda instanceof Serializable) || !lambda.getClass().isHidden()) {
      return null;
    }
    AtomicReference<@Nullable LambdaClass> known = KNOWN.get(lambda.getClass());
    if (known.get() == null && SerializedLambdas.of(lambda) instanceof SerializedLambda first) {
      known.set(new LambdaClass(lambda.getClass(), first));
    }
    return known.get();
  }

  /** The class in whose code it was written. */
  Class<?> home() {
    return Classes.resolve(ClassDesc.ofInternalName(description.getCapturingClass()), type);
  }

  /** The name of the interface's method. */
  String methodName() {
    return description.getFunctionalInterfaceMethodName();
  }

  /** The method that it calls, whose first arguments are the captured values. */
  DirectMethodHandleDesc target() {
    ClassDesc owner = ClassDesc.ofInternalName(description.getImplClass());
    return MethodHandleDesc.ofMethod(
        DirectMethodHandleDesc.Kind.valueOf(
            description.getImplMethodKind(), Classes.resolve(owner, home()).isInterface()),
        owner,
        description.getImplMethodName(),
        MethodTypeDesc.ofDescriptor(description.getImplMethodSignature()));
  }

  /** The types that its parameters and its result were given. */
  MethodType instantiatedType() {
    MethodType known = instantiatedType;
    if (known == null) {
      known =
          MethodType.fromMethodDescriptorString(
              description.getInstantiatedMethodType(), type.getClassLoader());
      instantiatedType = known;
    }
    return known;
  }

  int captureCount() {
    return captureCount;
  }

  /** What one lambda of this class captured, in order. */
  @Nullable Object[] capturesOf(Object lambda) {
    @Nullable Object[] captures = new Object[captureCount];
    if (fields == null) {
      Arrays.setAll(captures, requireNonNull(SerializedLambdas.of(lambda))::getCapturedArg);
      return captures;
    }
    try {
      for (int i = 0; i < captures.length; i++) {
        captures[i] = fields[i].get(lambda);
      }
      return captures;
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException("a lambda's fields were opened", impossible);
    }
  }

  /** The JDK numbers them from 1. A runtime that names them otherwise is asked to serialize. */
  private static Field @Nullable [] captureFields(Class<?> type, int count) {
    Field[] fields = new Field[count];
    try {
      for (int i = 0; i < count; i++) {
        fields[i] = type.getDeclaredField("arg$" + (i + 1));
        if (!fields[i].trySetAccessible()) {
          return null;
        }
      }
      return fields;
    } catch (NoSuchFieldException _) {
      return null;
    }
  }
}
