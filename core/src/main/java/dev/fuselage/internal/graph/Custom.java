package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Region;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's own operation. Its operands and results are numbers, so each has one field or two.
 *
 * @param operandWidths the number of fields of each operand
 * @param batchRank how many leading axes every operand and result has beyond those that the code
 *     sees; it runs once for each index along them
 * @param workItems how many run the code's GPU source, each time
 */
public record Custom(
    Code code,
    List<Integer> operandWidths,
    List<Integer> resultWidths,
    int batchRank,
    long workItems)
    implements Algorithm {

  /** What the user gave. It is equal only to itself. */
  public interface Code {
    String name();

    /** The statements of one work-item, or null if it runs on the host. */
    @Nullable String gpuSource();

    /** Sets the results on the host, with a region for each field of each array. */
    void run(List<List<Region>> operands, List<List<Region>> results, int batchRank);
  }

  @Override
  public String title() {
    return code.name();
  }

  @Override
  public boolean mayFail() {
    return true;
  }

  @Override
  public boolean holdsUsersCode() {
    return true;
  }

  /** The same with one more leading axis. */
  public Custom batched() {
    return new Custom(code, operandWidths, resultWidths, batchRank + 1, workItems);
  }

  public <T> List<List<T>> byOperand(List<T> fields) {
    return grouped(fields, operandWidths);
  }

  public <T> List<List<T>> byResult(List<T> fields) {
    return grouped(fields, resultWidths);
  }

  private static <T> List<List<T>> grouped(List<T> fields, List<Integer> widths) {
    List<List<T>> groups = new ArrayList<>();
    int first = 0;
    for (int width : widths) {
      groups.add(fields.subList(first, first + width));
      first += width;
    }
    return groups;
  }
}
