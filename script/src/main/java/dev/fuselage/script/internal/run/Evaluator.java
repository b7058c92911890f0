package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Attributes;
import dev.fuselage.script.internal.builtin.BraceFormat;
import dev.fuselage.script.internal.builtin.DictMethods;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.FormatSpec;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Computes the values of expressions in one scope. */
record Evaluator(Scope scope, Host host) {
  Object evaluate(Expression expression) {
    try {
      return switch (expression) {
        case Expression.Name variable -> scope.get(variable.name());
        case Expression.Literal literal -> literal.value();
        case Expression.Arithmetic chain -> arithmetic(chain);
        case Expression.Attribute access -> Attributes.get(evaluate(access.owner()), access.name());
        case Expression.Invocation invocation -> invoke(invocation);
        case Expression.Subscript access ->
            Values.object(evaluate(access.owner())).item(evaluate(access.key()));
        case Expression.Slicing slice ->
            new Slice(evaluate(slice.start()), evaluate(slice.stop()), evaluate(slice.step()));
        case Expression.Display display ->
            collect(display.container(), evaluateAll(display.items()));
        case Expression.Prefix prefix ->
            Operators.prefix(prefix.operator(), evaluate(prefix.operand()));
        case Expression.Comparison chain -> comparison(chain);
        case Expression.Not not -> !test(not.operand());
        case Expression.ShortCircuit chain -> shortCircuit(chain);
        case Expression.Conditional choice ->
            evaluate(test(choice.condition()) ? choice.then() : choice.otherwise());
        case Expression.Comprehension comprehension -> comprehend(comprehension);
        case Expression.Definition definition -> define(definition);
        case Expression.FormatString string -> join(string);
        case Expression.FormatField field -> format(field);
        case Expression.Starred _ ->
            throw ErrorClass.SYNTAX.error("cannot use a starred expression here");
      };
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(expression.position());
    }
  }

  boolean test(Expression condition) {
    return Values.isTrue(evaluate(condition));
  }

  private List<Object> evaluateAll(List<Expression> expressions) {
    List<Object> values = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Starred starred) {
        values.addAll(Values.items(evaluate(starred.items())));
      } else {
        values.add(evaluate(expression));
      }
    }
    return values;
  }

  private Object arithmetic(Expression.Arithmetic chain) {
    Object value = evaluate(chain.first());
    for (Expression.Step step : chain.steps()) {
      value = apply(step, value, evaluate(step.operand()));
    }
    return value;
  }

  private Object comparison(Expression.Comparison chain) {
    Object left = evaluate(chain.first());
    Object result = true;
    for (Expression.Step step : chain.steps()) {
      if (!Values.isTrue(result)) {
        break;
      }
      Object right = evaluate(step.operand());
      result = apply(step, left, right);
      left = right;
    }
    return result;
  }

  private static Object apply(Expression.Step step, Object left, Object right) {
    try {
      return Operators.binary(step.operator(), left, right);
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(step.position());
    }
  }

  private Object shortCircuit(Expression.ShortCircuit chain) {
    List<Expression> operands = chain.operands();
    for (Expression operand : operands.subList(0, operands.size() - 1)) {
      Object value = evaluate(operand);
      if (Values.isTrue(value) == chain.stopsAt()) {
        return value;
      }
    }
    return evaluate(operands.getLast());
  }

  private Object invoke(Expression.Invocation invocation) {
    PyObject callee = Values.object(evaluate(invocation.callee()));
    return callee.call(
        new Call(host, evaluateAll(invocation.positional()), keywords(invocation.keywords())));
  }

  private Map<String, Object> keywords(List<Expression.Keyword> written) {
    Map<String, Object> keywords = written.isEmpty() ? Map.of() : new LinkedHashMap<>();
    for (Expression.Keyword keyword : written) {
      Object value = evaluate(keyword.value());
      if (keyword.name() != null) {
        addKeyword(keywords, keyword.name(), value);
      } else {
        for (Object key : Values.each(value)) {
          addKeyword(keywords, Values.str(key), Values.object(value).item(key));
        }
      }
    }
    return keywords;
  }

  private static void addKeyword(Map<String, Object> keywords, String name, Object value) {
    if (keywords.put(name, value) != null) {
      throw ErrorClass.TYPE.error("got multiple values for keyword argument '" + name + "'");
    }
  }

  private Object comprehend(Expression.Comprehension comprehension) {
    Generator items = new Generator("generator", new ComprehensionItems(comprehension, this));
    return comprehension.container() == Expression.Container.GENERATOR
        ? items
        : collect(comprehension.container(), Values.items(items));
  }

  private static Object collect(Expression.Container container, List<Object> items) {
    if (container == Expression.Container.DICT) {
      return DictMethods.update(new Dict(), new Tuple(items));
    }
    return container == Expression.Container.LIST ? new PyList(items) : new Tuple(items);
  }

  private Object define(Expression.Definition definition) {
    Map<String, Object> defaults = new HashMap<>();
    for (Map.Entry<String, Expression> fallback : definition.defaults().entrySet()) {
      defaults.put(fallback.getKey(), evaluate(fallback.getValue()));
    }
    return new Closure(definition, defaults, scope);
  }

  private String join(Expression.FormatString string) {
    StringBuilder text = new StringBuilder();
    for (Expression part : string.parts()) {
      Limits.checkLength(text.append(evaluate(part)).length());
    }
    return text.toString();
  }

  private String format(Expression.FormatField field) {
    Object value = BraceFormat.convert(evaluate(field.value()), field.conversion());
    return FormatSpec.format(value, (String) evaluate(field.spec()));
  }
}
