package dev.fuselage.script.internal.value;

import java.util.List;
import java.util.Map;

/**
 * The arguments of one call, as the caller wrote them. Nothing changes the arrays.
 *
 * @param named the value for each of the keywords in {@code names}
 */
@SuppressWarnings("ArrayRecordComponent") // calls are many, and never compared
public record Call(Host host, Object[] positional, String[] names, Object[] named) {
  private static final String[] NONE = {};

  /** A call with no keywords. */
  public Call(Host host, Object[] positional) {
    this(host, positional, NONE, NONE);
  }

  /** A call with the entries of a dict, whose keys are strings, as its keywords. */
  public static Call of(Host host, List<Object> positional, Dict keywords) {
    List<Map.Entry<Object, Object>> entries = keywords.entries();
    return new Call(
        host,
        positional.toArray(),
        entries.stream().map(entry -> (String) entry.getKey()).toArray(String[]::new),
        entries.stream().map(Map.Entry::getValue).toArray());
  }

  /** The call with a receiver before its arguments. */
  Call withReceiver(Object receiver) {
    Object[] all = new Object[positional.length + 1];
    all[0] = receiver;
    System.arraycopy(positional, 0, all, 1, positional.length);
    return new Call(host, all, names, named);
  }
}
