package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Attributes;
import dev.fuselage.script.internal.builtin.CollectionsModule;
import dev.fuselage.script.internal.builtin.FunctoolsModule;
import dev.fuselage.script.internal.builtin.ItertoolsModule;
import dev.fuselage.script.internal.builtin.MathModule;
import dev.fuselage.script.internal.builtin.TimeModule;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.numpy.NumPy;
import dev.fuselage.script.internal.numpy.NumPyNames;
import dev.fuselage.script.internal.transform.FuselageModule;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyObject;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The modules of one run: the built-in ones, and the files that it has imported. */
public final class Modules {
  private final SourceFiles files;

  /** A file is here from when it starts to run, so that a cycle of imports ends. */
  private final Map<String, SourceModule> imported = new HashMap<>();

  public Modules(SourceFiles files) {
    this.files = files;
  }

  /** The module that a dotted path names. */
  PyObject load(List<String> path, Host host) {
    PyObject module = topLevel(path.getFirst(), host);
    for (int i = 1; i < path.size(); i++) {
      if (!(submodule(module, path.get(i), host) instanceof PyObject inner)) {
        throw ErrorClass.MODULE_NOT_FOUND.error(
            "no module named '" + String.join(".", path.subList(0, i + 1)) + "'");
      }
      module = inner;
    }
    return module;
  }

  /** What {@code from module import name} gives. */
  Object member(PyObject module, String name, Host host) {
    if (attribute(module, name) instanceof Object member) {
      return member;
    }
    if (submodule(module, name, host) instanceof PyObject inner) {
      return inner;
    }
    throw ErrorClass.IMPORT.error("cannot import name '" + name + "' from " + module.describe());
  }

  /** What a built-in module lacks is, to a handler of an import, a part that is not installed. */
  private static @Nullable Object attribute(PyObject module, String name) {
    try {
      return Attributes.find(module, name);
    } catch (PythonError error) {
      throw error.errorClass() == ErrorClass.NOT_IMPLEMENTED
          ? ErrorClass.UNSUPPORTED_MODULE.error(error.detail())
          : error;
    }
  }

  private PyObject topLevel(String name, Host host) {
    return switch (name) {
      case "numpy" -> NumPy.NAMESPACE;
      case "scipy" -> NumPy.SCIPY;
      case "fuselage" -> FuselageModule.NAMESPACE;
      case "math" -> MathModule.NAMESPACE;
      case "time" -> TimeModule.NAMESPACE;
      case "collections" -> CollectionsModule.NAMESPACE;
      case "functools" -> FunctoolsModule.NAMESPACE;
      case "itertools" -> ItertoolsModule.NAMESPACE;
      default -> sibling(name, host);
    };
  }

  private SourceModule sibling(String name, Host host) {
    boolean isKnown = NumPyNames.isWellKnownModule(name);
    // With no access, the host refuses the file before anything is learnt of it.
    if ((host.hasFileAccess() || !isKnown) && file(name, host) instanceof SourceModule module) {
      return module;
    }
    if (isKnown) {
      throw ErrorClass.UNSUPPORTED_MODULE.error("the module '" + name + "' is not supported");
    }
    throw ErrorClass.MODULE_NOT_FOUND.error(
        "no module named '" + name + "': there is no file " + files.stem(name) + ".py");
  }

  private @Nullable PyObject submodule(PyObject module, String name, Host host) {
    if (!(module instanceof SourceModule outer)) {
      return attribute(module, name) instanceof Namespace inner ? inner : null;
    }
    SourceModule inner = file(outer.name() + "." + name, host);
    if (inner != null && outer.attribute(name) == null) {
      outer.setAttribute(name, inner);
    }
    return inner;
  }

  /** Threads that call the script's functions share the run, and so its imports. */
  private synchronized @Nullable SourceModule file(String name, Host host) {
    if (imported.get(name) instanceof SourceModule known) {
      return known;
    }
    String stem = files.stem(name);
    for (String file : List.of(stem + ".py", stem + "/__init__.py")) {
      if (Files.isRegularFile(host.file(file))) {
        return run(name, files.read(file, host), host);
      }
    }
    boolean isPackage = Files.isDirectory(host.file(stem)) && !NumPyNames.isWellKnownModule(name);
    return isPackage ? run(name, files.translate("", stem), host) : null;
  }

  private SourceModule run(String name, Executable code, Host host) {
    Globals globals = code.newGlobals(new HashMap<>(Map.of("__name__", name)), this);
    SourceModule module = new SourceModule(name, globals);
    host.enterCall();
    imported.put(name, module);
    try {
      code.run(globals, host);
      return module;
    } catch (PythonError failure) {
      imported.remove(name);
      throw failure;
    } finally {
      host.leaveCall();
    }
  }
}
