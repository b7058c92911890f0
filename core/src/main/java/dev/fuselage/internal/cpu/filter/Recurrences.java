package dev.fuselage.internal.cpu.filter;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Region;
import java.util.List;

/** Runs a {@link Recurrence}. Threads take whole lines, either in turn or side by side. */
public final class Recurrences {
  /**
   * Lines side by side: enough to outweigh the start of a loop, with a state that fits in cache.
   */
  private static final int MOST_LANES = 256;

  private static final int FEWEST_LANES = 32;

  /** Up to this order, a line that lies together is done before it would be gathered into lanes. */
  private static final int MOST_UNGATHERED = 2;

  /** The samples of one line that are copied in and out at a time. */
  private static final int CHUNK = 1024;

  /** In additions. Each sample waits for a multiplication and two of those. */
  private static final int SAMPLE_WORK = 32;

  private static final int TAP_WORK = 4;

  // One for each field.
  private final Lines[] samples;
  private final Lines[] initial;
  private final Lines[] outputs;
  private final Lines[] last;
  private final Lines[] feedforward;
  private final Lines[] feedback;

  private final int fields;
  private final int order;
  private final long length;

  private Recurrences(Recurrence recurrence, List<Region> operands, List<Region> results) {
    int axis = recurrence.axis();
    int axisOfTaps = recurrence.axisOfTaps(operands.getLast().layout().rank());
    this.fields = results.size() / 2;
    this.samples = lines(operands, 0, axis);
    this.initial = lines(operands, 1, axis);
    this.outputs = lines(results, 0, axis);
    this.last = lines(results, 1, axis);
    this.order = Math.toIntExact(last[0].length());
    this.length = samples[0].length();
    this.feedforward = lines(operands, 2, axisOfTaps);
    this.feedback = lines(operands, 3, axisOfTaps);
  }

  public static void run(
      Recurrence recurrence, List<Region> operands, List<Region> results, CpuContext context) {
    new Recurrences(recurrence, operands, results).share(context);
  }

  private void share(CpuContext context) {
    long count = samples[0].count();
    double work = (double) length * (SAMPLE_WORK + (double) TAP_WORK * order);
    long each =
        Math.ceilDiv(count, work * (double) count < Tuning.TASK_WORK ? 1 : context.threads());
    boolean takesLanes =
        fields == 1
            && sharesTaps()
            && each >= FEWEST_LANES
            && (order > MOST_UNGATHERED || length < FEWEST_LANES || samples[0].areSideBySide());
    long perTask =
        takesLanes
            ? Math.ceilDiv(each, Math.ceilDiv(each, MOST_LANES))
            : (long) Math.ceil(Tuning.TASK_WORK / work);
    context.forEach(
        Math.ceilDiv(count, perTask),
        task -> {
          long first = task * perTask;
          int lines = (int) Math.min(perTask, count - first);
          if (takesLanes) {
            sideBySide(first, lines);
          } else {
            inTurn(first, lines);
          }
        });
  }

  private void inTurn(long first, int count) {
    double[][] values = new double[fields][(int) Math.min(length, CHUNK)];
    double[][] state = new double[fields][order];
    double[][] b = new double[fields][order + 1];
    double[][] a = new double[fields][order + 1];
    for (long line = first; line < first + count; line++) {
      if (line == first || !sharesTaps()) {
        read(feedforward, sharesTaps() ? 0 : line, 0, order + 1, b);
        read(feedback, sharesTaps() ? 0 : line, 0, order + 1, a);
      }
      read(initial, line, 0, order, state);
      for (long done = 0; done < length; done += CHUNK) {
        int part = (int) Math.min(length - done, CHUNK);
        read(samples, line, done, part, values);
        if (fields == 1) {
          FilterLoops.along(b[0], a[0], state[0], values[0], part);
        } else {
          FilterLoops.alongComplex(b, a, state, values, part);
        }
        write(outputs, line, done, part, values);
        Interrupts.check();
      }
      write(last, line, 0, order, state);
    }
  }

  private void sideBySide(long first, int count) {
    double[][] state = new double[order][count];
    for (int delay = 0; delay < order; delay++) {
      initial[0].readAcross(first, delay, count, Buffer.ofArray(state[delay]));
    }
    double[][] b = read(feedforward, 0, 0, order + 1, new double[1][order + 1]);
    double[][] a = read(feedback, 0, 0, order + 1, new double[1][order + 1]);
    double[] x = new double[count];
    double[] y = new double[count];
    Buffer input = Buffer.ofArray(x);
    Buffer output = Buffer.ofArray(y);
    for (long time = 0; time < length; time++) {
      samples[0].readAcross(first, time, count, input);
      FilterLoops.across(b[0], a[0], state, x, y);
      outputs[0].writeAcross(first, time, count, output);
      Interrupts.check();
    }
    for (int delay = 0; delay < order; delay++) {
      last[0].writeAcross(first, delay, count, Buffer.ofArray(state[delay]));
    }
  }

  private boolean sharesTaps() {
    return feedback[0].count() == 1;
  }

  private Lines[] lines(List<Region> regions, int array, int axis) {
    Lines[] lines = new Lines[fields];
    for (int field = 0; field < fields; field++) {
      lines[field] = new Lines(regions.get(array * fields + field), axis);
    }
    return lines;
  }

  private static double[][] read(Lines[] from, long line, long first, int count, double[][] into) {
    for (int field = 0; field < from.length; field++) {
      from[field].read(line, first, count, Buffer.ofArray(into[field]));
    }
    return into;
  }

  private static void write(Lines[] into, long line, long first, int count, double[][] from) {
    for (int field = 0; field < into.length; field++) {
      into[field].write(line, first, count, Buffer.ofArray(from[field]));
    }
  }
}
