package dev.fuselage.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A C compiler sees the layouts that Java computes, and reads the values that Java writes. */
class GeneratedCTest {
  private static final int TYPES = 200;

  private final RandomTypes types = new RandomTypes(5);
  private final Random random = new Random(6);
  private final CDeclarations declarations = CDeclarations.of(CDialect.C99);
  private final StringBuilder program = new StringBuilder();
  private final List<Long> expected = new ArrayList<>();

  @Test
  void gccReadsRandomStructs(@TempDir Path folder) throws Exception {
    for (int i = 0; i < TYPES; i++) {
      StructType type = types.struct();
      MemorySegment memory = MemorySegment.ofArray(new byte[(int) type.byteSize()]);
      fill(type, memory);
      String name = declarations.name(type);
      program.append("{ %s; %s s; memcpy(&s, bytes, sizeof s);\n".formatted(literal(memory), name));
      expect("sizeof s", type.byteSize());
      expect("__alignof__(" + name + ")", type.alignment());
      for (StructType.Field field : type.fields()) {
        expect(
            "offsetof(" + name + ", " + CDeclarations.memberName(type, field.name()) + ")",
            field.offset());
      }
      expectValues("s", type, memory);
      program.append("}\n");
    }
    check(folder);
  }

  @Test
  void gccCopiesAndReadsRandomBlobs(@TempDir Path folder) throws Exception {
    for (int i = 0; i < TYPES; i++) {
      BlobType type = types.blob();
      Blob blob = type.allocate(Arena.ofAuto(), types.capacities(type));
      fill(blob);
      assertThat(type.wrap(blob.memory()).byteSize()).isEqualTo(blob.byteSize());
      String name = declarations.name(type, AddressSpace.GLOBAL);
      program.append(
          "{ %s; unsigned char copy[sizeof bytes]; %s_copy(copy, bytes);\n"
              .formatted(literal(blob.memory()), name));
      expect(name + "_sizeof(copy)", blob.byteSize());
      expectValues(name + "_deserialize(copy)", blob);
      program.append("}\n");
    }
    check(folder);
  }

  @Test
  void convertsHalvesAsJavaDoes(@TempDir Path folder) throws Exception {
    declarations.add(DType.FLOAT16);
    float[] edges = {
      0,
      -0f,
      65504,
      65519.99f,
      65520,
      1e9f,
      Float.NEGATIVE_INFINITY,
      0x1p-25f,
      0x1.8p-24f,
      0x1.002p0f,
      0x1.006p0f,
      0x1.ffep-15f
    };
    for (int i = 0; i < 300; i++) {
      float value =
          i < edges.length
              ? edges[i]
              : Math.scalb(random.nextFloat(-1, 1), random.nextInt(-28, 18));
      String argument =
          Float.isInfinite(value) ? "-__builtin_inff()" : Float.toHexString(value) + "f";
      expect(
          "fuselage_half_from_float(" + argument + ").bits",
          Short.toUnsignedInt(Float.floatToFloat16(value)));
    }
    check(folder);
  }

  @Test
  void clangAcceptsTheOpenClFormInEveryAddressSpace(@TempDir Path folder) throws Exception {
    CDeclarations openCl = CDeclarations.of(CDialect.OPENCL);
    for (int i = 0; i < TYPES; i++) {
      openCl
          .add(types.struct())
          .add(types.blob(), AddressSpace.values()[i % AddressSpace.values().length]);
    }
    CCompilers.checkOpenCl(folder, openCl.source());
    CCompilers.checkOpenCl(folder, openCl.source(), "-Xclang", "-cl-ext=-cl_khr_fp16");
  }

  private void fill(DType dtype, MemorySegment memory) {
    for (Element.Field scalar : DTypes.element(dtype).fields()) {
      ScalarType type = scalar.type();
      long bits =
          type.isFloat()
              ? type.bitsOf(random.nextGaussian())
              : type == ScalarType.BOOL ? random.nextInt(2) : random.nextLong();
      Buffer.ofSegment(memory).set(type, scalar.offset(), bits);
    }
  }

  private void fill(Blob blob) {
    switch (blob.type()) {
      case BlobType.Plain plain -> fill(plain.dtype(), blob.memory());
      case BlobType.Composite composite ->
          composite.names().forEach(name -> fill(blob.member(name)));
      case BlobType.Array type -> {
        BlobArray array = blob.asArray();
        while (array.count() < array.capacity() && random.nextInt(5) > 0) {
          fill(type.hasSlots() ? array.add().member("payload") : array.add());
        }
        if (type.hasSlots() && array.count() > 1) {
          array.free(random.nextInt(array.count()));
        }
      }
    }
  }

  private void expectValues(String handle, Blob blob) {
    switch (blob.type()) {
      case BlobType.Plain plain -> expectValues("(*" + handle + ")", plain.struct(), blob.memory());
      case BlobType.Composite composite ->
          composite
              .names()
              .forEach(
                  name ->
                      expectValues(
                          handle + "." + CDeclarations.memberName(composite, name),
                          blob.member(name)));
      case BlobType.Array type -> {
        String name = declarations.name(type, AddressSpace.GLOBAL);
        BlobArray array = blob.asArray();
        expect(handle + ".header->capacity", array.capacity());
        expect(handle + ".header->count", array.count());
        int before = -1;
        for (int slot : array.positions().toArray()) {
          expect("%s_next(%s, %d)".formatted(name, handle, before), slot);
          expectValues("%s_item(%s, %d)".formatted(name, handle, slot), array.item(slot));
          before = slot;
        }
        expect("%s_next(%s, %d)".formatted(name, handle, before), -1);
      }
    }
  }

  /** Floats are read as numbers and not as bytes, so that a member of the wrong type shows. */
  private void expectValues(String place, DType dtype, MemorySegment memory) {
    if (dtype instanceof StructType struct) {
      for (StructType.Field field : struct.fields()) {
        long item = random.nextLong(field.count());
        StringBuilder subscripts = new StringBuilder();
        long rest = item;
        for (long extent : field.shape().reversed()) {
          subscripts.insert(0, "[" + rest % extent + "]");
          rest /= extent;
        }
        expectValues(
            place + "." + CDeclarations.memberName(struct, field.name()) + subscripts,
            field.dtype(),
            memory.asSlice(field.offset() + item * field.dtype().byteSize()));
      }
    } else if (dtype.isComplex()) {
      expectValues("__real__ " + place, dtype.realType(), memory);
      expectValues(
          "__imag__ " + place, dtype.realType(), memory.asSlice(dtype.realType().byteSize()));
    } else {
      ScalarType type = DTypes.scalar(dtype);
      long bits = Buffer.ofSegment(memory).get(type, 0);
      String number = type == ScalarType.F16 ? "fuselage_half_to_float(" + place + ")" : place;
      expect(
          type.isFloat() ? "bits_of(" + number + ")" : number,
          type.isFloat() ? Double.doubleToRawLongBits(type.toDouble(bits)) : bits);
    }
  }

  private void expect(String expression, long value) {
    program.append("show(").append(expression).append(");\n");
    expected.add(value);
  }

  private void check(Path folder) throws Exception {
    String source =
        """
        #include <stddef.h>
        #include <stdio.h>
        #include <string.h>
        %s
        static void show(long long value) { printf("%%lld\\n", value); }
        long long bits_of(double x) { long long bits; memcpy(&bits, &x, sizeof x); return bits; }
        int main(void) {
        %s}
        """
            .formatted(declarations.source(), program);
    assertThat(CCompilers.runC99(folder, source).lines().map(Long::valueOf).toList())
        .hasSizeGreaterThan(TYPES)
        .isEqualTo(expected);
  }

  private static String literal(MemorySegment memory) {
    return "static const unsigned char bytes[] = {"
        + HexFormat.ofDelimiter(",")
            .withPrefix("0x")
            .formatHex(memory.toArray(ValueLayout.JAVA_BYTE))
        + "}";
  }
}
