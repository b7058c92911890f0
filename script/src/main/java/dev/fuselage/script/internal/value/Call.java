package dev.fuselage.script.internal.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The arguments of one call, as the caller wrote them. */
public record Call(Host host, List<Object> positional, Map<String, Object> keywords) {
  /** The call with a receiver before its arguments. */
  Call withReceiver(Object receiver) {
    List<Object> all = new ArrayList<>(positional.size() + 1);
    all.add(receiver);
    all.addAll(positional);
    return new Call(host, all, keywords);
  }
}
