package dev.fuselage.script.internal.run;

import dev.fuselage.NdArray;
import dev.fuselage.internal.element.Statements;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Operator;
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

  /** Of {@code owner[key] = value}, or null for a statement that may keep an array. */
  static @Nullable ArrayWrite ofAssignment(Target target, Term value) {
    return target instanceof Term.Subscript item && item.owner() instanceof Variable owner
        ? ifPlain(owner, List.of(item.key(), value))
        : null;
  }

  /** As {@link #ofAssignment}, for {@code +=}, which also writes to a whole array. */
  static @Nullable ArrayWrite ofUpdate(Target target, Term value) {
    return target instanceof Variable owner
        ? ifPlain(owner, List.of(value))
        : ofAssignment(target, value);
  }

  private static @Nullable ArrayWrite ifPlain(Variable owner, List<Term> terms) {
    ArrayWrite write = new ArrayWrite(owner);
    return write.arePlain(terms) ? write : null;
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
    for (Term.Link link : links) {
      // A search may advance a generator, and so run any of the script's code.
      boolean searches = link.operator() == Operator.IN || link.operator() == Operator.NOT_IN;
      if (searches || !isPlain(link.operand())) {
        return false;
      }
    }
    return true;
  }

  private boolean arePlain(List<Term> terms) {
    for (Term term : terms) {
      if (!isPlain(term)) {
        return false;
      }
    }
    return true;
  }
}
