package dev.fuselage.internal.io.csv;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.io.Blocks;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.print.Printf;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** NumPy's {@code savetxt}: a line for each row, and a cell for each scalar in it. */
public final class MatrixWriter {
  private final TextSettings settings;
  private final String delimiter;
  private final Element element;
  private final long rowLength;
  private final List<Printf> formats = new ArrayList<>();
  private final boolean isComplex;

  /** Whether one format spells out the whole line, its delimiters included. */
  private final boolean isWholeLine;

  private long column;

  private MatrixWriter(NdArray array, TextSettings settings) {
    if (array.ndim() != 1 && array.ndim() != 2) {
      throw new IllegalArgumentException(
          "savetxt expects a 1-d or 2-d array, not one of shape " + Shapes.format(array.shape()));
    }
    this.settings = settings;
    this.delimiter = Objects.requireNonNullElse(settings.delimiter, " ");
    this.element = DTypes.element(array.dtype());
    this.rowLength = (array.ndim() == 1 ? 1 : array.shape()[1]) * element.fields().size();
    this.isComplex = array.dtype().isComplex();
    List<String> given = Objects.requireNonNullElse(settings.formats, List.of("%.18e"));
    given.forEach(format -> formats.addAll(Printf.parse(format)));
    this.isWholeLine = given.size() == 1 && formats.size() > 1;
    if (formats.size() != 1 && formats.size() != rowLength) {
      throw new IllegalArgumentException(
          "fmt has %d conversions, but a row has %d numbers: %s"
              .formatted(formats.size(), rowLength, given));
    }
    settings.requireDecimalApartFrom(delimiter);
  }

  public static void write(Path file, NdArray array, TextSettings settings) throws IOException {
    MatrixWriter matrix = new MatrixWriter(array, settings);
    TextFiles.write(file, out -> matrix.writeAll(array, out));
  }

  /** Writes to a stream, and leaves it open. */
  public static void write(OutputStream out, NdArray array, TextSettings settings)
      throws IOException {
    new MatrixWriter(array, settings).writeAll(array, out);
  }

  private void writeAll(NdArray array, OutputStream bytes) throws IOException {
    TextFiles.encode(
        bytes,
        settings.encoding,
        "the header, footer or format",
        out -> {
          writeRemark(settings.header, out);
          Blocks.forEach(array, (elements, count) -> writeCells(elements, count, out));
          writeRemark(settings.footer, out);
        });
  }

  private void writeRemark(String text, Writer out) throws IOException {
    List<String> markers = Objects.requireNonNullElse(settings.comments, List.of("# "));
    String marker = markers.isEmpty() ? "" : markers.getFirst();
    if (!text.isEmpty()) {
      String marked = marker + text.replace("\n", "\n" + marker);
      out.append(Formulas.defuseLines(marked, delimiter)).append(settings.newline);
    }
  }

  private void writeCells(Buffer elements, long count, Writer out) throws IOException {
    for (long i = 0; i < count; i++) {
      for (Element.Field field : element.fields()) {
        long bits = elements.get(field.type(), i * element.byteSize() + field.offset());
        Printf format = formats.get((int) (column % formats.size()));
        writeCell(format.format(field.type(), bits, settings.decimalMark()), out);
        if (++column == rowLength) {
          out.write(settings.newline);
          column = 0;
        }
      }
    }
  }

  private void writeCell(String number, Writer out) throws IOException {
    boolean isPair = isComplex && formats.size() == 1;
    if (isPair && column % 2 == 1) {
      out.append(number.startsWith("-") ? "" : "+").append(number).append("j)");
    } else {
      out.append(column == 0 || isWholeLine ? "" : delimiter).append(isPair ? " (" : "");
      out.append(number);
    }
  }
}
