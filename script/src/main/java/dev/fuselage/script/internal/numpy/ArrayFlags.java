package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code a.flags}, whose attributes are also its items in capitals. */
record ArrayFlags(ArrayValue owner) implements PyObject {
  @Override
  public String typeName() {
    return "numpy.flagsobj";
  }

  @Override
  public boolean mayLack(String name) {
    return true;
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "c_contiguous", "contiguous" -> MemoryOrder.isContiguous(owner.array());
      case "f_contiguous", "fortran" -> MemoryOrder.isContiguous(owner.array().transpose());
      case "writeable" -> !owner.isScalar() && owner.array().isWritable();
      default -> null;
    };
  }

  @Override
  public void setAttribute(String name, Object value) {
    if (!name.equals("writeable")) {
      throw PythonError.unsupported("setting the flag '" + name + "'");
    }
    owner.setWritable(Values.isTrue(value));
  }

  @Override
  public Object item(Object key) {
    Object flag = attribute(nameOf(key));
    if (flag == null) {
      throw PythonError.unsupported("the flag " + Values.repr(key));
    }
    return flag;
  }

  @Override
  public void setItem(Object key, Object value) {
    setAttribute(nameOf(key), value);
  }

  private static String nameOf(Object key) {
    return Values.str(key).toLowerCase(Locale.ROOT);
  }
}
