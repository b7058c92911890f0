package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** A loop that may need scratch memory, and may be part of another. */
public abstract class ShortLoop implements Runnable {
  ShortLoop() {}

  @Override
  public void run() {
    try (Workspace workspace = Workspace.borrow()) {
      run(workspace);
    }
  }

  abstract void run(Workspace workspace);

  /** Adds the generated code that it runs. */
  public abstract void addPipelines(List<Pipeline> pipelines);

  static boolean hasTemporaries(Frame frame) {
    return !frame.pipeline().temporaries().isEmpty();
  }

  /** Gives a bare frame the tiles that its stages pass values through. */
  static void bindTemporaries(Frame frame, int lanes, Workspace workspace) {
    List<ScalarType> types = frame.pipeline().temporaries();
    int first = frame.registerCount() - types.size();
    for (int i = 0; i < types.size(); i++) {
      int start = workspace.reserve(types.get(i), lanes);
      frame.bind(first + i, workspace.array(types.get(i)), start);
    }
  }
}
