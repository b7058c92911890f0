package dev.fuselage.internal.cdecl;

import dev.fuselage.type.AddressSpace;
import dev.fuselage.type.BlobType;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Declares the handles and functions of blob types. The templates say {@code $NAME} for what
 * varies.
 */
public final class BlobDeclarer {
  private static final String[] FUNCTIONS = {
    "_sizeof", "_deserialize", "_item", "_next", "_copy", "_copy_from_global", "_copy_to_global"
  };

  private static final Pattern VARIABLE = Pattern.compile("\\$([A-Z]+)");

  private static final StructType HEADER =
      StructType.builder()
          .name("BlobArrayHeader")
          .field("capacity", DType.INT32)
          .field("count", DType.INT32)
          .packed()
          .build();

  private static final String PLAIN =
      """
      typedef $SPACE$STRUCT *$NAME;
      $FUNCTION $SIZE $NAME_sizeof(const $SPACEvoid *blob) {
        (void) blob;
        return sizeof($STRUCT);
      }
      $FUNCTION $NAME $NAME_deserialize($SPACEvoid *blob) {
        return ($NAME) blob;
      }
      """;

  private static final String ARRAY =
      """
      typedef struct $NAME {
        $SPACE$HEADER *header;
        $SPACE$BYTE *items;
        $SIZE item_size;
      } $NAME;
      $FUNCTION $SIZE $NAME_sizeof(const $SPACEvoid *blob) {
        const $SPACE$HEADER *at = (const $SPACE$HEADER *) blob;
        return sizeof(*at) + (at->capacity > 0 ? at->capacity * $ITEM_sizeof(at + 1) : 0);
      }
      $FUNCTION $NAME $NAME_deserialize($SPACEvoid *blob) {
        $NAME view;
        view.header = ($SPACE$HEADER *) blob;
        view.items = ($SPACE$BYTE *) (view.header + 1);
        view.item_size = view.header->capacity > 0 ? $ITEM_sizeof(view.items) : 0;
        return view;
      }
      $FUNCTION $ITEM $NAME_item($NAME array, int slot) {
        return $ITEM_deserialize(array.items + slot * array.item_size);
      }
      """;

  private static final String NEXT_ITEM =
      """
      $FUNCTION int $NAME_next($NAME array, int slot) {
        return slot + 1 < array.header->count ? slot + 1 : -1;
      }
      """;

  private static final String NEXT_TAKEN =
      """
      $FUNCTION int $NAME_next($NAME array, int slot) {
        while (++slot < array.header->capacity) {
          const $SPACE$BYTE *at = array.items + slot * array.item_size;
          if ((at[0] & at[1] & at[2] & at[3]) != 0xff) return slot;
        }
        return -1;
      }
      """;

  private static final String COMPOSITE =
      """
      typedef struct $NAME {
      $MEMBERS} $NAME;
      $FUNCTION $SIZE $NAME_sizeof(const $SPACEvoid *blob) {
        const $SPACE$BYTE *at = (const $SPACE$BYTE *) blob;
      $SKIPS  return at - (const $SPACE$BYTE *) blob;
      }
      $FUNCTION $NAME $NAME_deserialize($SPACEvoid *blob) {
        $NAME view;
        $SPACE$BYTE *at = ($SPACE$BYTE *) blob;
      $READS  return view;
      }
      """;

  private static final String COPY =
      """
      $FUNCTION void $COPY($TOvoid *to, const $FROMvoid *from) {
        for ($SIZE i = 0, size = $SOURCE_sizeof(from); i < size; i++) {
          (($TO$BYTE *) to)[i] = ((const $FROM$BYTE *) from)[i];
        }
      }
      """;

  private final TypeDeclarer types;
  private final Map<List<Object>, String> declared = new HashMap<>();

  public BlobDeclarer(TypeDeclarer types) {
    this.types = types;
  }

  /**
   * The name of the handle on a blob in {@code space}, which also starts those of its functions.
   */
  public String name(BlobType type, AddressSpace space) {
    List<Object> key = List.of(type, typeNames(type).toList(), space);
    String name = declared.get(key);
    if (name == null) {
      String global = space == AddressSpace.GLOBAL ? null : name(type, AddressSpace.GLOBAL);
      String stem = type instanceof BlobType.Plain ? stem(type) + "_blob" : stem(type);
      name = types.names.claim(global == null ? stem : global + "_" + lowerCase(space), FUNCTIONS);
      declared.put(key, name);
      types.declare(handle(type, name, space) + copies(name, space, global));
    }
    return name;
  }

  /** Structs that are equal may still have different names. */
  private Stream<String> typeNames(BlobType type) {
    return switch (type) {
      case BlobType.Plain plain -> Stream.of(types.memberType(plain.struct()));
      case BlobType.Array array -> typeNames(array.item());
      case BlobType.Composite composite ->
          composite.members().stream().flatMap(member -> typeNames(member.type()));
    };
  }

  private String stem(BlobType type) {
    return switch (type) {
      case BlobType.Plain plain ->
          plain.dtype() instanceof StructType ? types.name(plain.struct()) : plain.dtype().name();
      case BlobType.Array array -> stem(array.item()) + (array.hasSlots() ? "_slots" : "_array");
      case BlobType.Composite composite -> composite.name();
    };
  }

  private String handle(BlobType type, String name, AddressSpace space) {
    Map<String, String> values = values(name, space);
    return switch (type) {
      case BlobType.Plain plain -> {
        values.put("STRUCT", types.memberType(plain.struct()));
        yield fill(PLAIN, values);
      }
      case BlobType.Array array -> {
        values.put("HEADER", types.memberType(HEADER));
        values.put("ITEM", name(array.item(), space));
        yield fill(ARRAY + (array.hasSlots() ? NEXT_TAKEN : NEXT_ITEM), values);
      }
      case BlobType.Composite composite -> composite(composite, space, values);
    };
  }

  private String composite(
      BlobType.Composite type, AddressSpace space, Map<String, String> values) {
    List<String> memberNames = CNames.members(type.names());
    for (int i = 0; i < memberNames.size(); i++) {
      BlobType member = type.members().get(i).type();
      String handle = name(member, space);
      String declarator =
          member instanceof BlobType.Plain plain
              ? qualifier(space) + types.memberType(plain.struct()) + " *"
              : "struct " + handle + " ";
      String skip = "  at += " + handle + "_sizeof(at);\n";
      String read = "  view." + memberNames.get(i) + " = " + handle + "_deserialize(at);\n";
      values.merge("MEMBERS", "  " + declarator + memberNames.get(i) + ";\n", String::concat);
      values.merge("SKIPS", skip, String::concat);
      values.merge("READS", i < memberNames.size() - 1 ? read + skip : read, String::concat);
    }
    return fill(COMPOSITE, values);
  }

  private String copies(String name, AddressSpace space, @Nullable String global) {
    boolean writable = space != AddressSpace.CONSTANT;
    String text = writable ? copy(name + "_copy", space, space, name) : "";
    if (global != null) {
      text += copy(name + "_copy_to_global", AddressSpace.GLOBAL, space, name);
      text += writable ? copy(name + "_copy_from_global", space, AddressSpace.GLOBAL, global) : "";
    }
    return text;
  }

  private String copy(String function, AddressSpace to, AddressSpace from, String source) {
    Map<String, String> values = values(source, from);
    values.putAll(
        Map.of("COPY", function, "TO", qualifier(to), "FROM", qualifier(from), "SOURCE", source));
    return fill(COPY, values);
  }

  private Map<String, String> values(String name, AddressSpace space) {
    return new HashMap<>(
        Map.of(
            "NAME",
            name,
            "SPACE",
            qualifier(space),
            "FUNCTION",
            types.syntax.function(),
            "SIZE",
            types.memberType(DType.UINT64),
            "BYTE",
            types.memberType(DType.UINT8)));
  }

  private String qualifier(AddressSpace space) {
    return types.dialect == CDialect.OPENCL ? "__" + lowerCase(space) + " " : "";
  }

  private static String lowerCase(AddressSpace space) {
    return space.name().toLowerCase(Locale.ROOT);
  }

  private static String fill(String template, Map<String, String> values) {
    return VARIABLE
        .matcher(template)
        .replaceAll(match -> Objects.requireNonNull(values.get(match.group(1))));
  }
}
