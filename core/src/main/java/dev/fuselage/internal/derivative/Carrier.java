package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes differentials round a loop, each as its value and the condition under which it counts. */
final class Carrier {
  private final FunctionBuilder builder;

  /** Null for a place that never holds one. */
  private final List<@Nullable ScalarType> types = new ArrayList<>();

  /** Has a place for each of a body's first parameters, which is used if that one is active. */
  Carrier(FunctionBuilder builder, Activity body, int places) {
    this.builder = builder;
    for (int index = 0; index < places; index++) {
      ScalarType type = Differential.typeFor(body.function().parameters().get(index));
      types.add(body.isParameterActive(index) ? type : null);
    }
  }

  List<Value> pack(List<@Nullable Differential> differentials) {
    List<Value> state = new ArrayList<>();
    for (int place = 0; place < types.size(); place++) {
      if (types.get(place) instanceof ScalarType type) {
        Differential differential = differentials.get(place);
        state.add(differential == null ? builder.constant(type, 0) : differential.value());
        state.add(differential == null ? builder.constant(false) : differential.taken());
      }
    }
    return state;
  }

  List<@Nullable Differential> unpack(Iterator<Value> state) {
    List<@Nullable Differential> differentials = new ArrayList<>();
    for (ScalarType type : types) {
      differentials.add(type == null ? null : new Differential(state.next(), state.next(), true));
    }
    return differentials;
  }
}
