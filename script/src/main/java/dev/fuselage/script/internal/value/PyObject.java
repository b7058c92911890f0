package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that is no bool, int, float or str. Each default is that of a type without the method.
 */
public interface PyObject {
  /** The name of the type, as messages give it. */
  String typeName();

  /** Python's {@code type(this)}. */
  default PyType type() {
    return new PyType(typeName(), null);
  }

  default boolean isInstanceOf(String className) {
    return typeName().equals(className);
  }

  /** What the error for a missing attribute calls this value. */
  default String describe() {
    return "'" + typeName() + "' object";
  }

  default String repr() {
    return "<" + typeName() + " object>";
  }

  default String str() {
    return repr();
  }

  default boolean isTrue() {
    return true;
  }

  default long length() {
    throw ErrorClass.TYPE.error("object of type '" + typeName() + "' has no len()");
  }

  default Iterator<Object> iterator() {
    throw Values.lacks(this, "is not iterable");
  }

  default boolean contains(Object item) {
    for (Iterator<Object> items = iterator(); items.hasNext(); ) {
      if (Operators.equal(items.next(), item)) {
        return true;
      }
    }
    return false;
  }

  default Object item(Object key) {
    throw Values.lacks(this, "is not subscriptable");
  }

  default void setItem(Object key, Object value) {
    throw Values.lacks(this, "does not support item assignment");
  }

  /** {@code this[key] op= ...}, where {@code update} gives the new item from the old. */
  default void updateItem(Object key, UnaryOperator<Object> update) {
    setItem(key, update.apply(item(key)));
  }

  default void deleteItem(Object key) {
    throw Values.lacks(this, "does not support item deletion");
  }

  /** The attribute, or null if there is none. */
  default @Nullable Object attribute(String name) {
    return null;
  }

  /** Whether Python may have an attribute that {@link #attribute} did not find. */
  default boolean mayLack(String name) {
    return false;
  }

  default void setAttribute(String name, Object value) {
    throw PythonError.unsupported("assignment to the attribute '" + name + "' of " + typeName());
  }

  default Object call(Call call) {
    throw Values.lacks(this, "is not callable");
  }

  /** A function's parameters. One that does not tell may take anything. */
  default List<Signature.Parameter> parameters() {
    return Signature.parse("*args, **kwargs").parameters();
  }

  /** The result, or null to let the other operand try. This is one of the two operands. */
  default @Nullable Object binary(Operator operator, Object left, Object right) {
    return null;
  }

  /** Updates this value and returns true, or returns false if it is immutable. */
  default boolean updateInPlace(Operator operator, Object right) {
    return false;
  }

  /** The result, or null if the type lacks the operator. */
  default @Nullable Object prefix(PrefixOperator operator) {
    return null;
  }

  /** The Python number that this value stands for, or null. */
  default @Nullable Object number() {
    return null;
  }

  /** What identifies this value as a key of a dict. */
  default Object key() {
    return this;
  }

  /** Enters a {@code with} block, and returns what leaves it. */
  default Runnable enter() {
    throw Values.lacks(this, "does not support the context manager protocol");
  }

  /** Is told of an error in its {@code with} block, and says whether that ends there. */
  default boolean suppresses(PythonError error) {
    return false;
  }
}
