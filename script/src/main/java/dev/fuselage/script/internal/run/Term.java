package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Attributes;
import dev.fuselage.script.internal.builtin.BraceFormat;
import dev.fuselage.script.internal.builtin.DictMethods;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression.Container;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.FormatSpec;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.Arrays;
import java.util.List;

/** An expression that is ready to run. Terms never change, so threads share them. */
@SuppressWarnings("ArrayRecordComponent") // arrays are quick before the JIT has arrived
public interface Term {
  /** Where an error in this term is reported. */
  Position position();

  /** Its value, for {@link Frame#evaluate}, which gives errors their position. */
  Object compute(Frame frame);

  /** A number, string or constant, or an immutable value made of those. */
  record Constant(Object value, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return value;
    }
  }

  /** An operator and its right operand. */
  record Link(Operator operator, Term operand, Position position) {
    Object apply(Object left, Object right) {
      try {
        return Operators.binary(operator, left, right);
      } catch (RuntimeException failure) {
        throw PythonError.from(failure).at(position);
      }
    }
  }

  /** {@code a + b - c}, applied from the left. */
  record Arithmetic(Term first, Link[] links, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      Object value = frame.evaluate(first);
      for (Link link : links) {
        value = link.apply(value, frame.evaluate(link.operand));
      }
      return value;
    }
  }

  /** {@code a < b <= c}. */
  record Comparison(Term first, Link[] links, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      Object left = frame.evaluate(first);
      Object result = true;
      for (int i = 0; i < links.length && Values.isTrue(result); i++) {
        Object right = frame.evaluate(links[i].operand);
        result = links[i].apply(left, right);
        left = right;
      }
      return result;
    }
  }

  /** {@code -x}, {@code +x} or {@code ~x}. */
  record Prefix(PrefixOperator operator, Term operand, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return Operators.prefix(operator, frame.evaluate(operand));
    }
  }

  /** {@code not x}. */
  record Not(Term operand, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return !frame.test(operand);
    }
  }

  /** {@code a or b or c}, which stops at a true operand, or {@code and}, at a false one. */
  record ShortCircuit(boolean stopsAt, Term[] operands, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      for (int i = 0; i < operands.length - 1; i++) {
        Object value = frame.evaluate(operands[i]);
        if (Values.isTrue(value) == stopsAt) {
          return value;
        }
      }
      return frame.evaluate(operands[operands.length - 1]);
    }
  }

  /** {@code a if condition else b}. */
  record Conditional(Term condition, Term then, Term otherwise, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return frame.evaluate(frame.test(condition) ? then : otherwise);
    }
  }

  /** {@code owner.name}. */
  record Attribute(Term owner, String name, Position position) implements Term, Target {
    @Override
    public Object compute(Frame frame) {
      return Attributes.get(frame.evaluate(owner), name);
    }

    @Override
    public void assign(Frame frame, Object value) {
      Values.object(frame.evaluate(owner)).setAttribute(name, value);
    }

    @Override
    public void update(Frame frame, Operator operator, Term operand) {
      PyObject object = Values.object(frame.evaluate(owner));
      Object old = Attributes.get(object, name);
      object.setAttribute(name, Operators.augmented(operator, old, frame.evaluate(operand)));
    }
  }

  /** {@code owner[key]}. */
  record Subscript(Term owner, Term key, Position position) implements Term, Target {
    @Override
    public Object compute(Frame frame) {
      return Values.object(frame.evaluate(owner)).item(frame.evaluate(key));
    }

    @Override
    public void assign(Frame frame, Object value) {
      Values.object(frame.evaluate(owner)).setItem(frame.evaluate(key), value);
    }

    @Override
    public void update(Frame frame, Operator operator, Term operand) {
      Values.object(frame.evaluate(owner))
          .updateItem(
              frame.evaluate(key),
              old -> Operators.augmented(operator, old, frame.evaluate(operand)));
    }

    @Override
    public void delete(Frame frame) {
      Values.object(frame.evaluate(owner)).deleteItem(frame.evaluate(key));
    }
  }

  /** {@code start:stop:step}. */
  record Slicing(Term start, Term stop, Term step, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return new Slice(frame.evaluate(start), frame.evaluate(stop), frame.evaluate(step));
    }
  }

  /** {@code (a, b)}, {@code [a, b]} or {@code {k: v}}. */
  record Display(Container container, Items items, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      return collect(container, Arrays.asList(items.values(frame)));
    }

    static Object collect(Container container, List<Object> items) {
      if (container == Container.LIST) {
        return PyList.copyOf(items);
      }
      Tuple tuple = new Tuple(items);
      return container == Container.DICT ? DictMethods.update(new Dict(), tuple) : tuple;
    }
  }

  /** {@code *items}, which only {@link Items} can make sense of. */
  record Starred(Term items, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      throw ErrorClass.SYNTAX.error("cannot use a starred expression here");
    }
  }

  /** Parts that each give a string, joined. */
  record FormatString(Term[] parts, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      StringBuilder text = new StringBuilder();
      for (Term part : parts) {
        Limits.checkLength(text.append(frame.evaluate(part)).length());
      }
      return text.toString();
    }
  }

  /** An f-string's field. */
  record FormatField(Term value, String conversion, Term spec, Position position) implements Term {
    @Override
    public Object compute(Frame frame) {
      Object converted = BraceFormat.convert(frame.evaluate(value), conversion);
      return FormatSpec.format(converted, (String) frame.evaluate(spec));
    }
  }
}
