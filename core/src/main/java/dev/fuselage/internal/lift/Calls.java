package dev.fuselage.internal.lift;

import dev.fuselage.Scalars;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.loader.Origins;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Method calls: each is an intrinsic, or is inlined. */
final class Calls {
  /** A composition of lambdas may nest one method a few times; recursion goes on. */
  private static final int MAX_NESTING = 12;

  private final Lifting lifting;

  /** A method as a call names it. A receiver is the first argument. */
  record Target(Class<?> owner, String name, MethodTypeDesc type, Dispatch dispatch) {}

  enum Dispatch {
    STATIC,
    EXACT,
    VIRTUAL
  }

  Calls(Lifting lifting) {
    this.lifting = lifting;
  }

  /** Pops the arguments and pushes any result; false if the call never returns. */
  boolean invoke(InvokeInstruction call, Class<?> caller, State state, boolean resultUsed) {
    Dispatch dispatch =
        switch (call.opcode()) {
          case INVOKESTATIC -> Dispatch.STATIC;
          case INVOKESPECIAL -> Dispatch.EXACT;
          default -> Dispatch.VIRTUAL;
        };
    Target target =
        new Target(
            Classes.resolve(call.owner().asSymbol(), caller),
            call.name().stringValue(),
            call.typeSymbol(),
            dispatch);
    return call(
        target,
        state.pop(call.typeSymbol().parameterCount() + (dispatch == Dispatch.STATIC ? 0 : 1)),
        state,
        resultUsed);
  }

  boolean call(Target target, List<Symbol> arguments, State state, boolean resultUsed) {
    if (target.dispatch() != Dispatch.STATIC) {
      Symbol receiver = arguments.getFirst();
      List<Symbol> rest = arguments.subList(1, arguments.size());
      if (receiver == Symbol.Null.NULL) {
        throw new Unliftable("calls " + target.name() + " on null");
      }
      if (target.name().equals("getClass") && rest.isEmpty() && !resultUsed) {
        state.push(receiver); // some compilers check for null this way
        return true;
      }
      if (receiver instanceof Symbol.Allocated builder && builder.type() == StringBuilder.class) {
        Texts.build(builder, target, rest, state);
        return true;
      }
      if (target.name().equals(ConstantDescs.INIT_NAME)) {
        return construct(target, arguments, state);
      }
      if (receiver instanceof Symbol.Closure closure
          && closure.method().equals(target.name())
          && target.dispatch() == Dispatch.VIRTUAL
          && target.owner().isInterface()
          && !Classes.isPrivate(target.owner(), target.name(), target.type())
          && Classes.isAbstractIn(closure.type(), target.name(), target.type())) {
        return callClosure(closure, target, rest, state);
      }
      if (receiver instanceof Symbol.Memory memory) {
        new MemoryViews(lifting, state, memory).call(target, rest, resultUsed);
        return true;
      }
    }
    if (lifting.calls.isEmpty() && target.owner() == Scalars.class && Tracing.isActive()) {
      lifting.builder.setPlace(Origins.caller()); // a method reference has no line of its own
    }
    if (Intrinsics.apply(lifting, target, arguments, state) instanceof Symbol result) {
      state.push(result);
      return true;
    }
    Bytecode code = Classes.method(searchStart(target, arguments), target.name(), target.type());
    if (target.dispatch() == Dispatch.STATIC) {
      lifting.initialisers.run(code.owner, state.guard);
    } else if (target.dispatch() == Dispatch.VIRTUAL && code.isUsers) {
      Classes.requireOverrides(code, target.owner(), target.type());
    }
    boolean returns = inline(code, BitTricks.hide(target, arguments), state);
    if (returns) {
      BitTricks.mend(target, arguments, state);
    }
    return returns;
  }

  /** An {@code invokedynamic}: a lambda, a string concatenation or a record's {@code equals}. */
  void link(InvokeDynamicInstruction site, Class<?> caller, State state) {
    List<Symbol> arguments = state.pop(site.typeSymbol().parameterCount());
    String name = site.name().stringValue();
    switch (site.bootstrapMethod().owner().displayName()) {
      case "LambdaMetafactory" ->
          state.push(
              new Symbol.Closure(
                  Classes.resolve(site.typeSymbol().returnType(), caller),
                  name,
                  (DirectMethodHandleDesc) site.bootstrapArgs().get(1),
                  caller,
                  arguments));
      case "StringConcatFactory" -> state.push(Texts.link(site, caller, arguments));
      case "ObjectMethods" -> {
        if (!name.equals("equals")) {
          throw new Unliftable("calls the generated " + name + " of " + caller.getName());
        }
        state.push(Equality.ofRecords(state, arguments.get(0), arguments.get(1)));
      }
      default ->
          throw new Unliftable(name.endsWith("Switch") ? "switches on a pattern" : "calls " + name);
    }
  }

  private static Class<?> searchStart(Target target, List<Symbol> arguments) {
    if (target.dispatch() != Dispatch.VIRTUAL
        || Classes.isPrivate(target.owner(), target.name(), target.type())) {
      return target.owner();
    }
    Symbol receiver = arguments.getFirst();
    if (receiver instanceof Symbol.Member && !Modifier.isFinal(receiver.type().getModifiers())) {
      throw new Unliftable("calls " + target.name() + " on an enum whose constants have bodies");
    }
    return receiver instanceof Symbol.Closure && receiver.type().isHidden()
        ? receiver.type().getInterfaces()[0]
        : receiver.type();
  }

  private boolean construct(Target target, List<Symbol> arguments, State state) {
    Symbol object = arguments.getFirst();
    if (Throwable.class.isAssignableFrom(target.owner())) {
      state.replace(object, Failures.construct(target, arguments.subList(1, arguments.size())));
      return true;
    }
    if (!inline(Classes.method(target.owner(), target.name(), target.type()), arguments, state)) {
      return false;
    }
    if (target.owner().isRecord()) {
      state.replace(object, new Symbol.Frozen(object.type(), state.partsOf(object)));
    }
    return true;
  }

  private boolean callClosure(
      Symbol.Closure closure, Target called, List<Symbol> given, State state) {
    lifting.initialisers.assume(closure.home());
    DirectMethodHandleDesc handle = closure.target();
    Class<?> owner = Classes.resolve(handle.owner(), closure.home());
    List<Symbol> arguments = new ArrayList<>(closure.captured());
    for (int i = 0; i < given.size(); i++) {
      arguments.add(
          Primitives.adapt(
              given.get(i),
              Classes.resolve(called.type().parameterType(i), called.owner()),
              Classes.resolve(
                  handle.invocationType().parameterType(arguments.size()), closure.home())));
    }
    Dispatch dispatch =
        switch (handle.kind()) {
          case STATIC, INTERFACE_STATIC -> Dispatch.STATIC;
          case VIRTUAL, INTERFACE_VIRTUAL -> Dispatch.VIRTUAL;
          default -> Dispatch.EXACT;
        };
    if (handle.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      arguments.addFirst(new Heap(lifting).instantiate(state, owner));
      state.push(arguments.getFirst());
    }
    Class<?> wanted = Classes.resolve(called.type().returnType(), called.owner());
    if (!call(
        new Target(
            owner,
            handle.methodName(),
            MethodTypeDesc.ofDescriptor(handle.lookupDescriptor()),
            dispatch),
        arguments,
        state,
        wanted != void.class)) {
      return false;
    }
    Class<?> returned = Classes.resolve(handle.invocationType().returnType(), closure.home());
    Symbol result = returned == void.class ? null : state.pop();
    if (result != null && wanted != void.class) {
      state.push(Primitives.adapt(result, returned, wanted));
    }
    return true;
  }

  private boolean inline(Bytecode code, List<Symbol> arguments, State state) {
    if (Collections.frequency(lifting.calls, code) == MAX_NESTING) {
      throw new Unliftable("calls " + code.name + " recursively");
    }
    @Nullable Symbol[] locals = new Symbol[code.localCount];
    int slot = 0;
    for (Symbol argument : arguments) {
      locals[slot] = argument;
      slot += Primitives.words(argument);
    }
    lifting.calls.add(code);
    State exit =
        Activation.run(
            lifting, code, new State(state.strings, state.guard, locals, List.of(), state.heap));
    lifting.calls.removeLast();
    if (exit != null) {
      state.guard = exit.guard;
      state.stack.addAll(exit.stack);
      state.heap.putAll(exit.heap);
    }
    return exit != null;
  }
}
