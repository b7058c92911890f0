package dev.fuselage.internal.lift;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the static fields of other classes that an initialiser, or what it calls, assigns to. */
final class ForeignAssignments {
  /** The nearest are read first; an initialiser may reach a whole application. */
  private static final int MAX_METHODS = 32;

  private ForeignAssignments() {}

  private record Method(Class<?> owner, String name, MethodTypeDesc type) {}

  static List<Field> ofInitialiser(Class<?> type) {
    List<Field> assigned = new ArrayList<>();
    Set<Method> seen = new HashSet<>();
    Deque<Method> waiting = new ArrayDeque<>();
    waiting.add(new Method(type, ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void));
    while (seen.size() < MAX_METHODS && waiting.poll() instanceof Method method) {
      if (seen.add(method)) {
        ClassFiles.scan(
            method.owner(),
            method.name(),
            method.type(),
            code -> assigned.addAll(follow(method.owner(), code, waiting)));
      }
    }
    // A switch's table is a cache, which ecj fills on first use.
    assigned.removeIf(
        field -> field.getDeclaringClass() == type || Enums.isSwitchTable(field.getName()));
    return assigned;
  }

  /** Gives the fields that some code assigns to, and adds what it calls in its own package. */
  private static List<Field> follow(Class<?> home, List<Instruction> code, Deque<Method> called) {
    List<Field> assigned = new ArrayList<>();
    boolean storesElements = code.stream().anyMatch(ArrayStoreInstruction.class::isInstance);
    for (Instruction instruction : code) {
      try {
        if (instruction instanceof FieldInstruction put && mayChange(put, storesElements)) {
          Class<?> owner = Classes.resolve(put.owner().asSymbol(), home);
          assigned.add(Classes.field(owner, put.name().stringValue()));
        } else if (instruction instanceof InvokeInstruction call) {
          Class<?> owner = Classes.resolve(call.owner().asSymbol(), home);
          // A library's lazy set-up, such as a logger's, is not the lambda's concern.
          if (owner.getPackageName().equals(home.getPackageName())) {
            called.add(new Method(owner, call.name().stringValue(), call.typeSymbol()));
          }
        }
      } catch (Unliftable | LinkageError _) {
        // Code may name a class that is absent, on a path that it does not take.
      }
    }
    return assigned;
  }

  /** Stores are not traced to their arrays, so any static array that the code names may be one. */
  private static boolean mayChange(FieldInstruction access, boolean storesElements) {
    return access.opcode() == Opcode.PUTSTATIC
        || (storesElements && access.opcode() == Opcode.GETSTATIC && access.typeSymbol().isArray());
  }
}
