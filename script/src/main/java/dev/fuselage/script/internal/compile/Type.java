package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.RealScalars;
import dev.fuselage.script.internal.value.Values;
import java.lang.classfile.TypeKind;
import java.math.BigInteger;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a register holds, in one version of a block. The records write out {@code equals}, since
 * their own is linked on first use, which delays a first call.
 */
sealed interface Type {
  /** The type of a register with no value. */
  Type UNBOUND = new Unbound();

  /** The type of a frame's value; an array would be the input array with this number. */
  static Type of(@Nullable Object value, int origin) {
    if (value == null) {
      return UNBOUND;
    }
    if (RealScalars.typeOf(value) instanceof ElementType element) {
      return Scalar.of(element);
    }
    return View.elementsOf(value) instanceof ElementType element
        ? new View(origin, element, ((ArrayValue) value).ndim(), 0)
        : new Other(describe(value));
  }

  /** Words for a value that compiled code cannot hold. */
  static String describe(Object value) {
    if (value instanceof ArrayValue array) {
      return array.ndim() == 0 && !array.isScalar()
          ? "an array with no axes"
          : "values of the dtype " + array.dtype();
    }
    return value instanceof BigInteger
        ? "an int of over 64 bits"
        : "a value of the type ".concat(Values.typeName(value));
  }

  /** Whether a frame's value has this type. */
  boolean matches(@Nullable Object value);

  /** The type of the JVM's variables that hold it. */
  default TypeKind kind() {
    throw new IllegalStateException("no variable holds " + this);
  }

  /**
   * A real number of Python's or NumPy's. There is one for each type, so they compare by identity.
   */
  final class Scalar implements Type {
    private static final Map<ElementType, Scalar> ALL = new EnumMap<>(ElementType.class);

    static {
      for (ElementType element : ElementType.values()) {
        ALL.put(element, new Scalar(element));
      }
    }

    private final ElementType element;

    private Scalar(ElementType element) {
      this.element = element;
    }

    static Scalar of(ElementType element) {
      return requireNonNull(ALL.get(element));
    }

    ElementType element() {
      return element;
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return value != null && RealScalars.typeOf(value) == element;
    }

    @Override
    public TypeKind kind() {
      return element.kind();
    }

    @Override
    public String toString() {
      return switch (element) {
        case PLAIN_BOOL -> "bool";
        case PLAIN_INT -> "int";
        case PLAIN_FLOAT -> "float";
        default -> "np." + element.dtype();
      };
    }
  }

  /** An array of real numbers. A part with no axes left is the place of one element. */
  sealed interface Array extends Type {
    /** The origin of memory that the loop itself has allocated. */
    int FRESH = -1;

    /** The number of the input array whose memory it is in, or {@link #FRESH}. */
    int origin();

    ElementType element();

    int axesLeft();
  }

  /**
   * A slice or a computed array with one axis, or an element of one. A register holds a {@link
   * Line}.
   */
  record OfLine(int origin, ElementType element, int axesLeft) implements Array {
    @Override
    public boolean matches(@Nullable Object value) {
      return false; // a frame's arrays all come in as views
    }

    @Override
    public TypeKind kind() {
      return TypeKind.REFERENCE;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof OfLine that
          && origin == that.origin
          && element == that.element
          && axesLeft == that.axesLeft;
    }

    @Override
    public int hashCode() {
      return 31 * origin + element.ordinal();
    }
  }

  /**
   * An input array of this rank, with the axes before {@code axis} indexed away. The extents and
   * strides are the input's, so a register holds just the offset.
   */
  record View(int origin, ElementType element, int rank, int axis) implements Array {
    static @Nullable ElementType elementsOf(@Nullable Object value) {
      return value instanceof ArrayValue array && array.ndim() > 0
          ? ElementType.of(array.dtype())
          : null;
    }

    @Override
    public int axesLeft() {
      return rank - axis;
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return value instanceof ArrayValue array
          && array.dtype() == element.dtype()
          && array.ndim() == rank;
    }

    @Override
    public TypeKind kind() {
      return TypeKind.INT;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof View that && origin == that.origin && axis == that.axis;
    }

    @Override
    public int hashCode() {
      return 31 * origin + axis;
    }

    @Override
    public String toString() {
      return element.dtype() + "[" + String.join(", ", Collections.nCopies(rank, ":")) + "]";
    }
  }

  /**
   * Anything else. Code that touches it is not compiled, so one such value is as good as another.
   */
  final class Other implements Type {
    private final String description;

    private Other(String description) {
      this.description = description;
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return value != null && RealScalars.typeOf(value) == null && View.elementsOf(value) == null;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  /** See {@link #UNBOUND}. */
  final class Unbound implements Type {
    private Unbound() {}

    @Override
    public boolean matches(@Nullable Object value) {
      return value == null;
    }

    @Override
    public String toString() {
      return "unbound";
    }
  }
}
