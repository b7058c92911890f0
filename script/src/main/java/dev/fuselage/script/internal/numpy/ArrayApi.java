package dev.fuselage.script.internal.numpy;

import dev.fuselage.Device;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the array API standard has for asking about the library, its dtypes and its devices. */
final class ArrayApi {
  private static final List<String> VERSIONS =
      List.of("2021.12", "2022.12", "2023.12", "2024.12", "2025.12");

  private static final String DTYPES =
      "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128";

  private ArrayApi() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "__array_api_version__" -> VERSIONS.getLast();
      case "__array_namespace_info__" ->
          Args.function(name, "", _ -> new Namespace(name, ArrayApi::inspection, _ -> false));
      case "isdtype" ->
          Args.function(name, "dtype, kind", a -> isOfKind(exact(a.get("dtype")), a.get("kind")));
      case "astype" -> Args.function(name, "x, dtype, *, copy=, device=", ArrayApi::cast);
      default -> null;
    };
  }

  /** An array's {@code device}, {@code to_device} or {@code __array_namespace__}. */
  static Object attribute(ArrayValue self, String name) {
    return switch (name) {
      case "device" -> self.array().device().name();
      // Like any function with such an argument, it has its result placed there.
      case "to_device" -> Args.function(name, "device, *, stream!", _ -> self);
      default -> Args.function(name, "*, api_version=", ArrayApi::namespace);
    };
  }

  /** A function's result, on the device that its argument {@code device} names, if it has one. */
  static Object placed(Object result, Arguments a) {
    if (!a.has("device")) {
      return result;
    }
    Device device = device(a);
    return result instanceof ArrayValue value
            && !value.array().device().name().equals(device.name())
        ? ArrayAttributes.like(value, value.array().on(device))
        : result;
  }

  /** A device is its name, as in NumPy. The one in force keeps its options. */
  private static Device device(Arguments a) {
    String name = a.text("device");
    return Device.current().name().equals(name) ? Device.current() : Device.named(name);
  }

  private static Object namespace(Args a) {
    if (!VERSIONS.contains(a.text("api_version", VERSIONS.getLast()))) {
      throw ErrorClass.VALUE.error(
          "api_version must be one of " + VERSIONS + ", not " + a.text("api_version"));
    }
    return NumPy.NAMESPACE;
  }

  private static Object cast(Args a) {
    if (!(a.get("x") instanceof ArrayValue x)) {
      throw ErrorClass.TYPE.error("astype() takes an array, not " + Values.typeName(a.get("x")));
    }
    DType dtype = DTypeValue.read(a.get("dtype"));
    return dtype.equals(x.dtype()) && !a.flag("copy", true)
        ? x
        : ArrayAttributes.like(x, x.array().astype(dtype));
  }

  private static @Nullable Object inspection(String name) {
    return switch (name) {
      case "capabilities" -> Args.function(name, "", _ -> capabilities());
      case "default_device" -> Args.function(name, "", _ -> Device.current().name());
      case "devices" ->
          Args.function(name, "", _ -> Device.available().stream().map(Device::name).toList());
      case "default_dtypes" -> Args.function(name, "*, device=", _ -> defaultTypes());
      case "dtypes" -> Args.function(name, "*, device=, kind=", ArrayApi::types);
      default -> null;
    };
  }

  private static Dict capabilities() {
    Dict capabilities = new Dict();
    capabilities.setItem("boolean indexing", true);
    capabilities.setItem("data-dependent shapes", true);
    capabilities.setItem("max dimensions", (long) Conversions.MAX_RANK);
    return capabilities;
  }

  private static Dict defaultTypes() {
    Dict types = new Dict();
    types.setItem("real floating", new DTypeValue(DType.FLOAT64));
    types.setItem("complex floating", new DTypeValue(DType.COMPLEX128));
    types.setItem("integral", new DTypeValue(DType.INT64));
    types.setItem("indexing", new DTypeValue(DType.INT64));
    return types;
  }

  private static Dict types(Args a) {
    Dict types = new Dict();
    for (Object kind :
        a.get("kind") instanceof Tuple kinds ? kinds.items() : List.of(a.get("kind"))) {
      for (String name : DTYPES.split(" ", -1)) {
        if (kind == Singleton.NONE || isOfKind(DType.named(name), kind)) {
          types.setItem(name, new DTypeValue(DType.named(name)));
        }
      }
    }
    return types;
  }

  private static boolean isOfKind(DType dtype, Object kind) {
    return switch (kind) {
      case Tuple(List<Object> kinds) -> kinds.stream().anyMatch(one -> isOfKind(dtype, one));
      case String name -> ScalarTypes.isSubtype(dtype, classOfKind(name));
      default -> dtype.equals(exact(kind));
    };
  }

  private static String classOfKind(String kind) {
    return switch (kind) {
      case "bool" -> "numpy.bool";
      case "signed integer" -> "numpy.signedinteger";
      case "unsigned integer" -> "numpy.unsignedinteger";
      case "integral" -> "numpy.integer";
      case "real floating" -> "numpy.floating";
      case "complex floating" -> "numpy.complexfloating";
      case "numeric" -> "numpy.number";
      default -> throw ErrorClass.VALUE.error(Values.repr(kind) + " is not a kind of dtype");
    };
  }

  /** The standard takes a dtype or a scalar class, but no string or Python class for one. */
  private static DType exact(Object value) {
    if (value instanceof DTypeValue || ScalarTypes.dtypeOf(value) != null) {
      return DTypeValue.read(value);
    }
    throw ErrorClass.TYPE.error("expected a NumPy dtype, not " + Values.repr(value));
  }
}
