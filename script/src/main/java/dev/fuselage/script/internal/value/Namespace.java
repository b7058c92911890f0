package dev.fuselage.script.internal.value;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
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
  private final Map<String, Object> members = new ConcurrentHashMap<>();

  public Namespace(String name, Definitions definitions) {
    this.name = name;
    this.definitions = definitions;
  }

  public String name() {
    return name;
  }

  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public String repr() {
    return "<module '" + name + "'>";
  }

  @Override
  public @Nullable Object attribute(String member) {
    Object known = members.get(member);
    if (known != null) {
      return known;
    }
    // Not computeIfAbsent: an alias is defined by looking up another member.
    Object defined = definitions.define(member);
    return defined == null
        ? null
        : Objects.requireNonNullElse(members.putIfAbsent(member, defined), defined);
  }
}
