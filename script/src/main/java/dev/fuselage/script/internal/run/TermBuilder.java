package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.syntax.Targets;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.Signature;
import dev.fuselage.script.internal.value.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the terms and targets of the expressions in one scope. */
record TermBuilder(Scope scope, Shortcut.Source shortcuts) {
  Term term(Expression expression) {
    Position at = expression.position();
    return switch (expression) {
      case Expression.Name name -> variable(name.name(), at);
      case Expression.Literal literal -> new Term.Constant(literal.value(), at);
      case Expression.Arithmetic chain ->
          new Term.Arithmetic(term(chain.first()), links(chain.steps()), at);
      case Expression.Comparison chain ->
          new Term.Comparison(term(chain.first()), links(chain.steps()), at);
      case Expression.Prefix prefix -> prefix(prefix.operator(), term(prefix.operand()), at);
      case Expression.Not not -> new Term.Not(term(not.operand()), at);
      case Expression.ShortCircuit chain ->
          new Term.ShortCircuit(chain.stopsAt(), terms(chain.operands()), at);
      case Expression.Conditional choice ->
          new Term.Conditional(
              term(choice.condition()), term(choice.then()), term(choice.otherwise()), at);
      case Expression.Attribute access ->
          new Term.Attribute(term(access.owner()), access.name().intern(), at);
      case Expression.Subscript access ->
          new Term.Subscript(term(access.owner()), term(access.key()), at);
      case Expression.Slicing slice ->
          slice(term(slice.start()), term(slice.stop()), term(slice.step()), at);
      case Expression.Display display ->
          new Term.Display(display.container(), new Items(terms(display.items())), at);
      case Expression.Starred starred -> new Term.Starred(term(starred.items()), at);
      case Expression.Invocation invocation -> invocation(invocation);
      case Expression.Comprehension comprehension -> comprehension(comprehension);
      case Expression.Definition definition -> definition(definition);
      case Expression.FormatString string -> new Term.FormatString(terms(string.parts()), at);
      case Expression.FormatField field ->
          new Term.FormatField(term(field.value()), field.conversion(), term(field.spec()), at);
    };
  }

  Variable variable(String name, Position at) {
    return scope.variable(name, at);
  }

  /** The target of an expression that the parser has found to be one. */
  Target target(Expression expression) {
    if (expression instanceof Expression.Display display) {
      int star = display.items().size() - 1;
      while (star >= 0 && !(display.items().get(star) instanceof Expression.Starred)) {
        star--;
      }
      return new Unpacking(targets(display.items()), star);
    }
    return expression instanceof Expression.Starred starred
        ? target(starred.items())
        : (Target) term(expression);
  }

  List<Target> targets(List<Expression> expressions) {
    List<Target> targets = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      targets.add(target(expression));
    }
    return targets;
  }

  private Term[] terms(List<Expression> expressions) {
    Term[] terms = new Term[expressions.size()];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = term(expressions.get(i));
    }
    return terms;
  }

  private Term.Link[] links(List<Expression.Step> steps) {
    Term.Link[] links = new Term.Link[steps.size()];
    for (int i = 0; i < links.length; i++) {
      Expression.Step step = steps.get(i);
      links[i] = new Term.Link(step.operator(), term(step.operand()), step.position());
    }
    return links;
  }

  private static Term prefix(PrefixOperator operator, Term operand, Position at) {
    return operator == PrefixOperator.NEGATE
            && operand instanceof Term.Constant constant
            && Numbers.isReal(constant.value())
        ? new Term.Constant(Operators.prefix(operator, constant.value()), at)
        : new Term.Prefix(operator, operand, at);
  }

  private static Term slice(Term start, Term stop, Term step, Position at) {
    return start instanceof Term.Constant from
            && stop instanceof Term.Constant to
            && step instanceof Term.Constant by
        ? new Term.Constant(new Slice(from.value(), to.value(), by.value()), at)
        : new Term.Slicing(start, stop, step, at);
  }

  private Term invocation(Expression.Invocation invocation) {
    List<Invocation.Keyword> keywords = new ArrayList<>();
    for (Expression.Keyword keyword : invocation.keywords()) {
      String name = keyword.name() == null ? null : keyword.name().intern();
      keywords.add(new Invocation.Keyword(name, term(keyword.value())));
    }
    return new Invocation(
        term(invocation.callee()),
        new Items(terms(invocation.positional())),
        keywords,
        invocation.position());
  }

  private Term comprehension(Expression.Comprehension comprehension) {
    List<String> names = new ArrayList<>();
    for (Expression.Clause clause : comprehension.clauses()) {
      names.addAll(Targets.check(clause.target()));
    }
    TermBuilder inner = new TermBuilder(new Scope(scope, names, Set.of()), shortcuts);
    List<Comprehension.Clause> clauses = new ArrayList<>();
    for (Expression.Clause clause : comprehension.clauses()) {
      Term iterable = (clauses.isEmpty() ? this : inner).term(clause.iterable());
      clauses.add(
          new Comprehension.Clause(
              inner.target(clause.target()), iterable, List.of(inner.terms(clause.conditions()))));
    }
    return new Comprehension(
        comprehension.container(),
        inner.term(comprehension.element()),
        clauses,
        inner.scope.slots().size(),
        comprehension.position());
  }

  private Term definition(Expression.Definition definition) {
    Signature signature = definition.signature();
    List<String> names = new ArrayList<>();
    Map<Integer, Term> defaults = new LinkedHashMap<>();
    for (int i = 0; i < signature.size(); i++) {
      names.add(signature.name(i));
      if (definition.defaults().get(signature.name(i)) instanceof Expression fallback) {
        defaults.put(i, term(fallback));
      }
    }
    names.addAll(definition.variables().locals());
    Scope inner = new Scope(scope, names, definition.variables().globals());
    for (String name : definition.variables().nonlocals()) {
      if (inner.variable(name, definition.position()).distance() <= 0) {
        throw ErrorClass.SYNTAX
            .error("the nonlocal '" + name + "' is no variable of an enclosing function")
            .at(definition.position());
      }
    }
    Code body = StepBuilder.build(definition.body(), new TermBuilder(inner, shortcuts));
    return new Definition(
        definition.name(), signature, defaults, body, inner.slots().size(), definition.position());
  }
}
