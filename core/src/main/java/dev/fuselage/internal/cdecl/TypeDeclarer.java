package dev.fuselage.internal.cdecl;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Declares dtypes in one translation unit. */
public final class TypeDeclarer {
  private static final String SIZE_CHECK = "_size_check";

  /** A pair aligned as one part is, like NumPy's; the built-in float2 is aligned to both. */
  private static final String COMPLEX =
      """
      typedef struct { PART real, imag; } NAME;
      FUNCTION NAME NAME_add(NAME a, NAME b) {
        NAME sum = {a.real + b.real, a.imag + b.imag};
        return sum;
      }
      FUNCTION NAME NAME_mul(NAME a, NAME b) {
        NAME product = {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
        return product;
      }
      """;

  final CDialect dialect;
  final Syntax syntax;
  final CNames names = new CNames();

  private final Set<String> declarations = new LinkedHashSet<>();
  private final Map<DType, String> registered = new HashMap<>();
  private final Set<String> existing = new HashSet<>();
  private final Set<Class<?>> enums = new HashSet<>();

  /** By identity, as equal structs may differ in their names and their alignment. */
  private final Map<StructType, String> structs = new IdentityHashMap<>();

  private final Map<List<String>, String> byText = new HashMap<>();

  public TypeDeclarer(CDialect dialect) {
    this.dialect = dialect;
    this.syntax = Syntax.of(dialect);
    declare(syntax.prelude());
  }

  /** The C names of a struct's fields, in order. A vector's are those of OpenCL. */
  public static List<String> memberNames(StructType struct) {
    return struct.isVector() ? plainVector(struct).names() : CNames.members(struct.names());
  }

  public String source() {
    return String.join("\n", declarations);
  }

  public String name(DType dtype) {
    String name = registered.get(dtype);
    return name != null ? name : ownName(dtype);
  }

  public void register(String name, DType dtype) {
    if (!name.equals(registered.get(dtype))) {
      names.claimExactly(name);
      if (dtype instanceof StructType struct
          && !struct.isVector()
          && !structs.containsKey(struct)) {
        define(struct, name, members(struct));
      } else {
        declare("typedef " + ownName(dtype) + " " + name + ";\n");
      }
      registered.put(dtype, name);
    }
  }

  public void registerExisting(String name, DType dtype) {
    if (!name.equals(registered.get(dtype))) {
      names.claimExactly(name);
      existing.add(name);
      registered.put(dtype, name);
    }
  }

  /** Adds text, unless it is there already. */
  void declare(String text) {
    if (!text.isEmpty()) {
      declarations.add(text);
    }
  }

  /**
   * The type of a member. A struct goes by its tag, since in C++ a member could hide its typedef.
   */
  String memberType(DType dtype) {
    String chosen = registered.get(dtype);
    if (dtype instanceof StructType struct
        && chosen != null
        && existing.contains(chosen)
        && !struct.isVector()) {
      return chosen;
    }
    String name = ownName(dtype);
    return dtype instanceof StructType struct && !isBuiltIn(struct) ? "struct " + name : name;
  }

  private String ownName(DType dtype) {
    if (dtype instanceof StructType struct) {
      String name = structs.get(struct);
      if (name == null) {
        name = struct(struct.isVector() ? plainVector(struct) : struct);
        structs.put(struct, name);
      }
      return name;
    }
    if (dtype.isComplex()) {
      return complex(dtype);
    }
    if (dtype == DType.FLOAT64 && dialect == CDialect.OPENCL) {
      declare("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    } else if (dtype == DType.FLOAT16) {
      declare(syntax.half());
    }
    return syntax.scalars().get(DTypes.scalar(dtype).ordinal());
  }

  private String complex(DType dtype) {
    String part = ownName(dtype.realType());
    if (dialect == CDialect.C99) {
      return part + " _Complex";
    }
    String name = "fuselage_" + dtype.name();
    declare(
        COMPLEX.replace("PART", part).replace("NAME", name).replace("FUNCTION", syntax.function()));
    return name;
  }

  private String struct(StructType struct) {
    if (isBuiltIn(struct)) {
      return ownName(struct.fields().getFirst().dtype()) + struct.fields().size();
    }
    String members = members(struct);
    String wish = struct.isNamed() ? struct.name() : "Struct";
    String known = byText.get(key(struct, wish, members));
    if (known != null) {
      return known;
    }
    String name = names.claim(wish, SIZE_CHECK);
    define(struct, name, members);
    return name;
  }

  private void define(StructType struct, String name, String members) {
    long natural =
        struct.fields().stream()
            .filter(field -> field.count() > 0)
            .mapToLong(field -> field.dtype().alignment())
            .max()
            .orElseThrow();
    boolean packed = struct.alignment() < natural;
    boolean byPragma = packed && dialect != CDialect.OPENCL;
    String attribute = "";
    if (struct.alignment() > natural) {
      attribute = syntax.alignment().formatted(struct.alignment()) + " ";
    } else if (packed && !byPragma) {
      attribute = "__attribute__((packed)) ";
    }
    declare(
        (byPragma ? "#pragma pack(push, 1)\n" : "")
            + ("typedef struct " + attribute + name + " {\n" + members + "} " + name + ";\n")
            + (byPragma ? "#pragma pack(pop)\n" : "")
            + ("typedef char "
                + name
                + SIZE_CHECK
                + "[sizeof("
                + name
                + ") == "
                + struct.byteSize()
                + " ? 1 : -1];\n"));
    structs.put(struct, name);
    byText.put(key(struct, struct.isNamed() ? struct.name() : "Struct", members), name);
  }

  private static List<String> key(StructType struct, String wish, String members) {
    return List.of(wish, Long.toString(struct.alignment()), members);
  }

  /**
   * The members in the order of their offsets, with padding where the compiler would not add it.
   */
  private String members(StructType struct) {
    List<String> memberNames = memberNames(struct);
    Set<String> used = new HashSet<>(memberNames);
    List<Integer> order =
        IntStream.range(0, memberNames.size())
            .boxed()
            .sorted(Comparator.comparingLong(i -> struct.fields().get(i).offset()))
            .toList();
    StringBuilder text = new StringBuilder();
    long end = 0;
    for (int i : order) {
      StructType.Field field = struct.fields().get(i);
      if (field.count() > 0) {
        text.append(
            padding(
                end,
                field.offset(),
                Math.min(struct.alignment(), field.dtype().alignment()),
                used));
        struct.enumType(field.name()).ifPresent(this::constants);
        text.append("  ").append(memberType(field.dtype())).append(' ').append(memberNames.get(i));
        field.shape().forEach(extent -> text.append('[').append(extent).append(']'));
        text.append(";\n");
        end = field.offset() + field.byteSize();
      }
    }
    return text + padding(end, struct.byteSize(), struct.alignment(), used);
  }

  private String padding(long from, long to, long alignment, Set<String> used) {
    if (to - from < alignment) {
      return "";
    }
    return "  "
        + ownName(DType.UINT8)
        + " "
        + CNames.unused("padding", used::add)
        + "["
        + (to - from)
        + "];\n";
  }

  private void constants(Class<? extends Enum<?>> type) {
    Enum<?>[] constants = type.getEnumConstants();
    if (enums.add(type) && constants.length > 0) {
      declare(
          Stream.of(constants)
              .map(constant -> names.claim(type.getSimpleName() + "_" + constant.name()))
              .collect(Collectors.joining(",\n  ", "enum {\n  ", "\n};\n")));
    }
  }

  /** CUDA's vectors have other sizes and alignments, and OpenCL's of half need an extension. */
  private boolean isBuiltIn(StructType struct) {
    return struct.isVector()
        && dialect == CDialect.OPENCL
        && struct.fields().getFirst().dtype() != DType.FLOAT16;
  }

  private static StructType plainVector(StructType vector) {
    return StructType.vector(vector.fields().getFirst().dtype(), vector.fields().size());
  }
}
