package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.run.Closure;
import dev.fuselage.script.internal.run.Columns;
import dev.fuselage.script.internal.run.Definition;
import dev.fuselage.script.internal.run.Frame;
import dev.fuselage.script.internal.run.SourceModule;
import dev.fuselage.script.internal.run.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that lowering saw and relied on, and that must be so whenever its code is entered. */
sealed interface Assumption {
  boolean holds(Frame frame);

  /** A variable holds this module, built-in function or class. */
  record Identity(Variable variable, Object value) implements Assumption {
    @Override
    public boolean holds(Frame frame) {
      return variable.find(frame) == value;
    }
  }

  /**
   * A variable holds a function of this definition, which was defined so many scopes out.
   *
   * @param depth the calls that are in progress once it is called, counting from the loop's frame
   */
  record Function(Variable variable, Definition definition, int distance, int depth)
      implements Assumption {
    @Override
    public boolean holds(Frame frame) {
      return variable.find(frame) instanceof Closure closure
          && closure.definition() == definition
          && frame.distanceTo(closure.outer()) == distance
          && frame.host().hasRoomFor(depth);
    }
  }

  /** A variable holds an imported file. */
  record Imported(Variable variable) implements Assumption {
    @Override
    public boolean holds(Frame frame) {
      return variable.find(frame) instanceof SourceModule;
    }
  }

  /** The function in a variable has this default value for a parameter. */
  record Default(Variable variable, int position, Object value) implements Assumption {
    @Override
    public boolean holds(Frame frame) {
      return variable.find(frame) instanceof Closure closure
          && value.equals(closure.defaultValue(position));
    }
  }

  /** The loop's items come from columns of these kinds, or with none from something else. */
  record Walking(List<Kind> kinds, boolean givesTuples) implements Assumption {
    /** A step of 1 is common enough to be worth its own code. */
    enum Kind {
      CONSECUTIVE,
      STEPPED,
      ROWS;

      static Kind of(Object column) {
        if (column instanceof Columns.Counter counter) {
          return counter.step() == 1 ? CONSECUTIVE : STEPPED;
        }
        return ROWS;
      }
    }

    static Walking of(@Nullable Columns columns) {
      List<Kind> kinds = new ArrayList<>();
      for (Object column : columns == null ? List.of() : columns.columns()) {
        kinds.add(Kind.of(column));
      }
      return new Walking(kinds, columns != null && columns.givesTuples());
    }

    @Override
    public boolean holds(Frame frame) {
      Columns columns = frame.cursor().columns();
      if (columns == null) {
        return kinds.isEmpty();
      }
      boolean alike =
          columns.givesTuples() == givesTuples && columns.columns().size() == kinds.size();
      for (int i = 0; alike && i < kinds.size(); i++) {
        alike = Kind.of(columns.columns().get(i)) == kinds.get(i);
      }
      return alike;
    }
  }
}
