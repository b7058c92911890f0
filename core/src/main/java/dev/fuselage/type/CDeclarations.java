package dev.fuselage.type;

import dev.fuselage.internal.cdecl.BlobDeclarer;
import dev.fuselage.internal.cdecl.CNames;
import dev.fuselage.internal.cdecl.TypeDeclarer;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Collects the C declarations of dtypes and blobs. Asking for a type's name declares it, after all
 * that it depends on, and once only. Each struct comes with a check that stops the compiler if its
 * size there is not the one here.
 *
 * {@snippet :
 * record Particle(double mass, float charge) {}
 * CDeclarations declarations = CDeclarations.of(CDialect.OPENCL);
 * String kernel = declarations.substitute(
 *     "__kernel void grow(__global ${P} *p) { p[get_global_id(0)].mass *= 2; }",
 *     Map.of("P", StructType.of(Particle.class)));
 * String program = declarations.source() + kernel;
 * assert program.contains("__global Particle *p") && program.contains("cl_khr_fp64");
 * }
 *
 * <p>It is not safe for use by several threads.
 */
public final class CDeclarations {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");

  private final TypeDeclarer types;
  private final BlobDeclarer blobs;

  private CDeclarations(CDialect dialect) {
    this.types = new TypeDeclarer(dialect);
    this.blobs = new BlobDeclarer(types);
  }

  /** Starts with no declarations. */
  public static CDeclarations of(CDialect dialect) {
    return new CDeclarations(dialect);
  }

  /** Declares these types. */
  public CDeclarations add(DType... dtypes) {
    for (DType dtype : dtypes) {
      name(dtype);
    }
    return this;
  }

  /** Declares a blob's types and functions, for blobs in {@code space}. */
  public CDeclarations add(BlobType type, AddressSpace space) {
    name(type, space);
    return this;
  }

  /**
   * Declares a type under a name of the caller's, which {@link #name(DType)} gives from now on.
   *
   * @throws IllegalArgumentException if C does not allow the name, or another type has it
   */
  public CDeclarations register(String name, DType dtype) {
    types.register(name, dtype);
    return this;
  }

  /**
   * As {@link #register}, for a type that the caller's own source declares, ahead of {@link
   * #source}.
   */
  public CDeclarations registerExisting(String name, DType dtype) {
    types.registerExisting(name, dtype);
    return this;
  }

  /** The C name of a dtype, which this declares if need be. */
  public String name(DType dtype) {
    return types.name(dtype);
  }

  /**
   * The C name {@code N} of a handle on a blob in {@code space}, which this declares with {@code
   * N_sizeof}, {@code N_deserialize}, {@code N_copy}, and for an array {@code N_item} and {@code
   * N_next}.
   */
  public String name(BlobType type, AddressSpace space) {
    return blobs.name(type, space);
  }

  /**
   * The C name of a field. That is its own name, unless some dialect would refuse it: {@code int}
   * becomes {@code int_}, {@code 2nd} becomes {@code f_2nd}, and {@code größe} becomes {@code
   * gru00f6u00dfe}.
   */
  public static String memberName(StructType type, String field) {
    return TypeDeclarer.memberNames(type).get(type.fields().indexOf(type.field(field)));
  }

  /** The C name of a composite blob's member, by the same rule as a field's. */
  public static String memberName(BlobType.Composite type, String member) {
    return CNames.members(type.names()).get(type.indexOf(member));
  }

  /**
   * Replaces each {@code ${KEY}} in {@code source} with the name of that key's dtype, and declares
   * it.
   *
   * @throws IllegalArgumentException if a key is missing from {@code dtypes}
   */
  public String substitute(String source, Map<String, ? extends DType> dtypes) {
    return PLACEHOLDER
        .matcher(source)
        .replaceAll(
            match -> {
              DType dtype = dtypes.get(match.group(1));
              if (dtype == null) {
                long line =
                    1 + source.substring(0, match.start()).chars().filter(c -> c == '\n').count();
                throw new IllegalArgumentException(
                    "line "
                        + line
                        + " uses "
                        + match.group()
                        + ", but the types given are "
                        + new TreeSet<>(dtypes.keySet()));
              }
              return name(dtype);
            });
  }

  /** All that has been declared, to go before the code that uses it. */
  public String source() {
    return types.source();
  }

  @Override
  public String toString() {
    return source();
  }
}
