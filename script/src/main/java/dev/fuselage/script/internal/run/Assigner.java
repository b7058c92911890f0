package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Attributes;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.syntax.Statement;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Stores into variables, items and attributes, and deletes them. */
record Assigner(Evaluator evaluator) {
  void assign(Expression target, Object value) {
    if (target instanceof Expression.Name variable) {
      evaluator.scope().set(variable.name(), value);
    } else if (target instanceof Expression.Subscript access) {
      object(access.owner()).setItem(evaluator.evaluate(access.key()), value);
    } else if (target instanceof Expression.Attribute access) {
      object(access.owner()).setAttribute(access.name(), value);
    } else {
      unpack(((Expression.Display) target).items(), value);
    }
  }

  /** The parts of the target are evaluated once. */
  void update(Statement.Update update) {
    if (update.target() instanceof Expression.Subscript access) {
      PyObject owner = object(access.owner());
      Object key = evaluator.evaluate(access.key());
      owner.updateItem(key, old -> updated(old, update));
    } else if (update.target() instanceof Expression.Attribute access) {
      PyObject owner = object(access.owner());
      owner.setAttribute(access.name(), updated(Attributes.get(owner, access.name()), update));
    } else {
      assign(update.target(), updated(evaluator.evaluate(update.target()), update));
    }
  }

  void delete(Expression target) {
    switch (target) {
      case Expression.Name variable -> evaluator.scope().delete(variable.name());
      case Expression.Subscript access ->
          object(access.owner()).deleteItem(evaluator.evaluate(access.key()));
      case Expression.Display several -> several.items().forEach(this::delete);
      default -> throw PythonError.unsupported("'del' of anything but a variable or an item");
    }
  }

  private Object updated(Object old, Statement.Update update) {
    return Operators.augmented(update.operator(), old, evaluator.evaluate(update.value()));
  }

  private PyObject object(Expression owner) {
    return Values.object(evaluator.evaluate(owner));
  }

  private void unpack(List<Expression> targets, Object value) {
    int star = targets.size() - 1;
    while (star >= 0 && !(targets.get(star) instanceof Expression.Starred)) {
      star--;
    }
    List<Object> items =
        star < 0 ? exactly(targets.size(), value) : gathered(star, targets.size(), value);
    for (int i = 0; i < targets.size(); i++) {
      Expression target = targets.get(i);
      assign(target instanceof Expression.Starred starred ? starred.items() : target, items.get(i));
    }
  }

  private static List<Object> exactly(int count, Object iterable) {
    List<Object> items = new ArrayList<>(count);
    for (Object item : Values.each(iterable)) {
      if (items.size() == count) {
        throw ErrorClass.VALUE.error("too many values to unpack (expected " + count + ")");
      }
      items.add(item);
    }
    return atLeast(count, items);
  }

  /** The items, with those that the starred target takes gathered into one list. */
  private static List<Object> gathered(int star, int targets, Object iterable) {
    List<Object> items = atLeast(targets - 1, Values.items(iterable));
    List<Object> middle = items.subList(star, items.size() - (targets - 1 - star));
    PyList rest = PyList.copyOf(middle);
    middle.clear();
    items.add(star, rest);
    return items;
  }

  private static List<Object> atLeast(int count, List<Object> items) {
    if (items.size() < count) {
      throw ErrorClass.VALUE.error(
          "not enough values to unpack (expected " + count + ", got " + items.size() + ")");
    }
    return items;
  }
}
