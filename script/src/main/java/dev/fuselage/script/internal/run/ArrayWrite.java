package dev.fuselage.script.internal.run;

import dev.fuselage.NdArray;
import dev.fuselage.internal.element.Statements;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Namespace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An assignment that may write plain arithmetic into an array. Nothing that such a statement builds
 * outlives it, and the engine copies less if it is told so.
 */
public final class ArrayWrite {
  private final Variable owner;

  /** They must turn out to be ufuncs with no {@code out}, which neither write nor keep anything. */
  private final List<Invocation> calls = new ArrayList<>();

  private ArrayWrite(Variable owner) {
    this.owner = owner;
  }

  /** Of {@code owner[key] = value}, or with {@code updates} of {@code +=}; null if it cannot be. */
  static @Nullable ArrayWrite of(Target target, boolean updates, Term value) {
    if (target instanceof Term.Subscript item && item.owner() instanceof Variable owner) {
      ArrayWrite write = new ArrayWrite(owner);
      return write.isPlain(item.key()) && write.isPlain(value) ? write : null;
    }
    ArrayWrite write = updates && target instanceof Variable owner ? new ArrayWrite(owner) : null;
    return write != null && write.isPlain(value) ? write : null;
  }

  /** The array that it writes this time, if that is large enough to matter and all else holds. */
  @Nullable NdArray target(Frame frame) {
    if (!(owner.find(frame) instanceof ArrayValue value)
        || value.isScalar()
        || !Statements.gainsFromPassingReads(value.array())) {
      return null;
    }
    for (Invocation call : calls) {
      if (!(calleeOf(call.callee(), frame) instanceof UfuncValue ufunc)
          || ufunc.ufunc().arity() != call.positional().size()) {
        return null;
      }
    }
    return value.array();
  }

  private static @Nullable Object calleeOf(Term callee, Frame frame) {
    if (callee instanceof Term.Attribute member && member.owner() instanceof Variable module) {
      return module.find(frame) instanceof Namespace names ? names.attribute(member.name()) : null;
    }
    return callee instanceof Variable name ? name.find(frame) : null;
  }

  private boolean isPlain(Term term) {
    if (term instanceof Term.Arithmetic chain) {
      return isPlain(chain.first()) && arePlain(chain.links());
    } else if (term instanceof Term.Comparison chain) {
      return isPlain(chain.first()) && arePlain(chain.links());
    } else if (term instanceof Term.Prefix prefix) {
      return isPlain(prefix.operand());
    } else if (term instanceof Term.Attribute member) {
      return isPlain(member.owner());
    } else if (term instanceof Term.Subscript item) {
      return isPlain(item.owner()) && isPlain(item.key());
    } else if (term instanceof Term.Slicing slice) {
      return arePlain(List.of(slice.start(), slice.stop(), slice.step()));
    } else if (term instanceof Term.Display display) {
      return arePlain(display.items().terms());
    } else if (term instanceof Invocation call) {
      calls.add(call);
      return call.keywords().isEmpty() && arePlain(call.positional());
    }
    return term instanceof Variable || term instanceof Term.Constant;
  }

  private boolean arePlain(Term.Link[] links) {
    boolean plain = true;
    for (Term.Link link : links) {
      plain = plain && isPlain(link.operand());
    }
    return plain;
  }

  private boolean arePlain(List<Term> terms) {
    boolean plain = true;
    for (Term term : terms) {
      plain = plain && isPlain(term);
    }
    return plain;
  }
}
