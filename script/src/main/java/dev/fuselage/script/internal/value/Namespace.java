package dev.fuselage.script.internal.value;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A module. Its members are made on first use, so that a script pays at start-up only for the few
 * functions that it names.
 */
public final class Namespace implements PyObject {
  /** Makes a member, or gives null if there is none of that name. */
  @FunctionalInterface
  public interface Definitions {
    @Nullable Object define(String name);
  }

  private final String name;
  private final Definitions definitions;
  private final Predicate<String> original;
  private final Map<String, Object> members = new ConcurrentHashMap<>();

  public Namespace(String name, Definitions definitions) {
    this(name, definitions, _ -> true);
  }

  /** A part of a module, where {@code original} tells which names the whole one has. */
  public Namespace(String name, Definitions definitions, Predicate<String> original) {
    this.name = name;
    this.definitions = definitions;
    this.original = original;
  }

  public String name() {
    return name;
  }

  @Override
  public boolean mayLack(String member) {
    return original.test(member);
  }

  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public String describe() {
    return "module '" + name + "'";
  }

  @Override
  public String repr() {
    return "<" + describe() + ">";
  }

  @Override
  public @Nullable Object attribute(String member) {
    Object known = members.get(member);
    if (known != null) {
      return known;
    }
    // Not computeIfAbsent: an alias is defined by looking up another member.
    Object defined = definitions.define(member);
    if (defined == null) {
      return member.equals("__name__") ? name : null;
    }
    return Objects.requireNonNullElse(members.putIfAbsent(member, defined), defined);
  }
}
