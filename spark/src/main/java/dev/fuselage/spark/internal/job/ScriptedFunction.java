package dev.fuselage.spark.internal.job;

import dev.fuselage.NdArray;
import dev.fuselage.script.Environment;
import dev.fuselage.script.Script;
import dev.fuselage.spark.BatchFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script as a function. It travels as source, and each task parses it once. */
public final class ScriptedFunction implements BatchFunction {
  private static final String FILE_NAME = "<script>";

  private final String source;
  private final List<String> names;
  private transient @Nullable Script parsed;

  /** Parses at once, so that a syntax error comes before any job. */
  public ScriptedFunction(String source, List<String> names) {
    this.source = source;
    this.names = names;
    this.parsed = Script.parse(source, FILE_NAME);
  }

  @Override
  public NdArray apply(List<NdArray> columns) {
    if (parsed == null) {
      parsed = Script.parse(source, FILE_NAME);
    }
    Environment environment = Environment.empty();
    for (int i = 0; i < names.size(); i++) {
      environment = environment.with(names.get(i), columns.get(i));
    }
    return parsed
        .run(environment)
        .lastValue()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the script must end with an expression, which is the new column"))
        .toArray();
  }
}
