package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.internal.loader.Origins;
import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instructions of one method, with its loops and the variables that are live at each. */
final class Bytecode {
  private static final ClassCache<Map<String, Optional<Bytecode>>> METHODS =
      new ClassCache<>(_ -> new ConcurrentHashMap<>());

  final Class<?> owner;
  final String name;
  final int localCount;
  final boolean isUsers;
  final List<Instruction> instructions = new ArrayList<>();
  private final String file;
  private final List<Integer> lines = new ArrayList<>();
  private final Map<Label, Integer> positions = new IdentityHashMap<>();
  private final int[] loopEnds;
  private final BitSet[] live;

  private Bytecode(Class<?> owner, MethodModel method) {
    this.owner = owner;
    this.isUsers = Origins.isUsers(owner);
    this.name = method.methodName().stringValue();
    this.file =
        method
            .parent()
            .flatMap(model -> model.findAttribute(Attributes.sourceFile()))
            .map(source -> source.sourceFile().stringValue())
            .orElse(owner.getName());
    var code =
        method
            .findAttribute(Attributes.code())
            .orElseThrow(
                () ->
                    new Unliftable(
                        "calls " + owner.getName() + "." + name + ", which has no bytecode"));
    this.localCount = code.maxLocals();
    int line = 0;
    for (CodeElement element : code) {
      switch (element) {
        case Instruction instruction -> {
          instructions.add(instruction);
          lines.add(line);
        }
        case LabelTarget target -> positions.put(target.label(), instructions.size());
        case LineNumber number -> line = number.line();
        default -> {}
      }
    }
    if (!code.exceptionHandlers().isEmpty()) {
      throw new Unliftable("has try, synchronized or a record pattern")
          .at(place(positionOf(code.exceptionHandlers().getFirst().tryStart())));
    }
    this.loopEnds = findLoops();
    this.live = findLiveVariables();
  }

  /** The method that {@code owner} itself declares with a body, or null. */
  static @Nullable Bytecode declared(Class<?> owner, String name, MethodTypeDesc type) {
    return METHODS
        .get(owner)
        .computeIfAbsent(
            name + type.descriptorString(),
            _ -> ClassFiles.method(owner, name, type, method -> new Bytecode(owner, method)))
        .orElse(null);
  }

  /** The position after the last instruction, to which every return goes. */
  int exit() {
    return instructions.size();
  }

  int positionOf(Label label) {
    return requireNonNull(positions.get(label));
  }

  /** The last position of the loop that starts here, or -1. */
  int loopEnd(int position) {
    return loopEnds[position];
  }

  /** The variables that may be read, from this position on, before they are written. */
  BitSet liveAt(int position) {
    return live[position];
  }

  BitSet writtenInLoop(int header) {
    BitSet written = new BitSet();
    for (Instruction instruction : instructions.subList(header, loopEnds[header] + 1)) {
      switch (instruction) {
        case StoreInstruction store -> written.set(store.slot());
        case IncrementInstruction increment -> written.set(increment.slot());
        default -> {}
      }
    }
    return written;
  }

  /** The source line; null if it is not the user's, or was compiled without line numbers. */
  @Nullable String place(int position) {
    return isUsers && lines.get(position) > 0 ? file + ":" + lines.get(position) : null;
  }

  /**
   * A loop runs from the target of a backward jump to the last such jump, and takes in any loop
   * that starts within it.
   */
  private int[] findLoops() {
    int[] ends = new int[exit()];
    Arrays.fill(ends, -1);
    for (int at = 0; at < ends.length; at++) {
      for (int next : successors(at)) {
        if (next <= at) {
          ends[next] = at;
        }
      }
    }
    for (int header = ends.length - 1; header >= 0; header--) {
      for (int inner = header + 1; inner <= ends[header]; inner++) {
        ends[header] = Math.max(ends[header], ends[inner]);
      }
    }
    return ends;
  }

  private BitSet[] findLiveVariables() {
    BitSet[] sets = new BitSet[exit() + 1];
    Arrays.setAll(sets, _ -> new BitSet());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int at = exit() - 1; at >= 0; at--) {
        BitSet now = new BitSet();
        successors(at).forEach(next -> now.or(sets[next]));
        switch (instructions.get(at)) {
          case StoreInstruction store -> now.clear(store.slot());
          case LoadInstruction load -> now.set(load.slot());
          case IncrementInstruction increment -> now.set(increment.slot());
          default -> {}
        }
        changed |= !now.equals(sets[at]);
        sets[at] = now;
      }
    }
    return sets;
  }

  private List<Integer> successors(int at) {
    return switch (instructions.get(at)) {
      case BranchInstruction jump when isGoto(jump) -> List.of(positionOf(jump.target()));
      case BranchInstruction branch -> List.of(positionOf(branch.target()), at + 1);
      case LookupSwitchInstruction choice -> targets(choice.cases(), choice.defaultTarget());
      case TableSwitchInstruction choice -> targets(choice.cases(), choice.defaultTarget());
      case ReturnInstruction _, ThrowInstruction _ -> List.of();
      default -> List.of(at + 1);
    };
  }

  static boolean isGoto(BranchInstruction branch) {
    return branch.opcode() == Opcode.GOTO || branch.opcode() == Opcode.GOTO_W;
  }

  private List<Integer> targets(List<SwitchCase> cases, Label otherwise) {
    return Stream.concat(cases.stream().map(SwitchCase::target), Stream.of(otherwise))
        .map(this::positionOf)
        .toList();
  }
}
