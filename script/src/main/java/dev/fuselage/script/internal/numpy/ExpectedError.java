package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import java.util.List;

/** {@code np.testing.assert_raises}: a block or a call that must fail with a given class. */
final class ExpectedError implements PyObject {
  private final Object classes;
  private boolean hasFailed;

  private ExpectedError(Object classes) {
    this.classes = classes;
  }

  /** Makes the call, or with no callable gives the resource of a {@code with}. */
  static Object check(Args a) {
    ExpectedError expected = new ExpectedError(a.get("exception_class"));
    if (!a.has("callable")) {
      return expected;
    }
    try {
      a.forward(a.get("callable"), List.of());
    } catch (RuntimeException failure) {
      PythonError error = PythonError.from(failure);
      if (!expected.suppresses(error)) {
        throw error;
      }
    }
    expected.requireFailure();
    return Singleton.NONE;
  }

  @Override
  public String typeName() {
    return "assert_raises";
  }

  @Override
  public Runnable enter() {
    return this::requireFailure;
  }

  @Override
  public boolean suppresses(PythonError error) {
    hasFailed = true;
    return Types.catches(classes, error);
  }

  private void requireFailure() {
    if (!hasFailed) {
      throw ErrorClass.ASSERTION.error(Values.repr(classes) + " was not raised");
    }
  }
}
