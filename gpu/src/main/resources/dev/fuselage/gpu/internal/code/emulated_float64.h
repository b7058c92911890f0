// Float64 in integers, for a device that lacks it. A number is its bits, and every result is the
// one that IEEE 754 prescribes, rounded to the nearest.
typedef u64 f64;
#undef bits_of_f64
#undef f64_of_bits
#define bits_of_f64(x) (x)
#define f64_of_bits(x) (x)

#define F64_SIGN 0x8000000000000000UL
#define F64_INFINITY 0x7ff0000000000000UL
#define F64_NAN 0x7ff8000000000000UL

// A magnitude, as digits * 2^scale. Where digits were dropped, the lowest is set if any of them was.
typedef struct { u64 digits; i32 scale; } Scaled;

FUNCTION Scaled scaled_by(u64 digits, i32 scale) {
  const Scaled number = {digits, scale};
  return number;
}

// Of a finite float with `width` bits of fraction, whose smallest subnormal is 2^least.
FUNCTION Scaled decode_float(u64 magnitude, i32 width, i32 least) {
  const i32 steps = max((i32) (magnitude >> width) - 1, 0);
  return scaled_by(magnitude - ((u64) steps << width), least + steps);
}

// The reverse, rounding ties to even. The leading digit carries into the exponent.
FUNCTION u64 encode_float(Scaled x, i32 width, i32 least, u64 infinity) {
  if (x.digits == 0) return 0;
  const i32 zeros = leading_zeros(x.digits);
  const i32 steps = max(x.scale - zeros + 63 - width - least, 0);
  const i32 dropped = least + steps - (x.scale - zeros);
  if (dropped > 64) return 0;
  if (steps > 2046) return infinity;
  const u64 kept = x.digits << zeros >> 1 >> (dropped - 1);
  const u64 rest = x.digits << zeros << (64 - dropped);
  return min(((u64) steps << width) + kept + ((rest | (kept & 1)) > F64_SIGN), infinity);
}

FUNCTION u64 rounded_f64(u64 digits, i32 scale) {
  return encode_float(scaled_by(digits, scale), 52, -1074, F64_INFINITY);
}

// Of a finite number that is not zero, with exactly 53 digits.
FUNCTION Scaled normalised_f64(f64 a) {
  const Scaled x = decode_float(a & ~F64_SIGN, 52, -1074);
  const i32 shift = (i32) leading_zeros(x.digits) - 11;
  return scaled_by(x.digits << shift, x.scale - shift);
}

FUNCTION u64 sticky_shift(u64 digits, i32 count) {
  return count > 63 ? digits != 0 : digits >> count | (digits >> count << count != digits);
}

FUNCTION f64 neg_f64(f64 a) { return a ^ F64_SIGN; }
FUNCTION f64 abs_f64(f64 a) { return a & ~F64_SIGN; }
FUNCTION bool is_nan_f64(f64 a) { return abs_f64(a) > F64_INFINITY; }
FUNCTION bool is_finite_f64(f64 a) { return abs_f64(a) < F64_INFINITY; }
FUNCTION bool is_zero_f64(f64 a) { return abs_f64(a) == 0; }
FUNCTION bool are_ordered_f64(f64 a, f64 b) { return !is_nan_f64(a) && !is_nan_f64(b); }
FUNCTION i64 rank_f64(f64 a) { return a & F64_SIGN ? -(i64) abs_f64(a) : (i64) a; }
FUNCTION bool equal_f64(f64 a, f64 b) { return are_ordered_f64(a, b) && rank_f64(a) == rank_f64(b); }
FUNCTION bool not_equal_f64(f64 a, f64 b) { return !equal_f64(a, b); }
FUNCTION bool less_f64(f64 a, f64 b) { return are_ordered_f64(a, b) && rank_f64(a) < rank_f64(b); }
FUNCTION bool less_equal_f64(f64 a, f64 b) { return less_f64(a, b) || equal_f64(a, b); }

// As Java's: NaN wins, and -0.0 is less than 0.0.
FUNCTION f64 min_f64(f64 a, f64 b) { return equal_f64(a, b) ? a | b : is_nan_f64(a) || less_f64(a, b) ? a : b; }
FUNCTION f64 max_f64(f64 a, f64 b) { return equal_f64(a, b) ? a & b : is_nan_f64(a) || less_f64(b, a) ? a : b; }

ROUTINE f64 add_f64(f64 a, f64 b) {
  const f64 large = abs_f64(a) < abs_f64(b) ? b : a, small = a ^ b ^ large;
  if (!is_finite_f64(large)) return small == neg_f64(large) ? F64_NAN : large;
  if (small == neg_f64(large)) return 0;
  const Scaled x = decode_float(abs_f64(large), 52, -1074), y = decode_float(abs_f64(small), 52, -1074);
  const u64 upper = x.digits << 10, lower = sticky_shift(y.digits << 10, x.scale - y.scale);
  return (large & F64_SIGN) | rounded_f64((a ^ b) & F64_SIGN ? upper - lower : upper + lower, x.scale - 10);
}

FUNCTION f64 sub_f64(f64 a, f64 b) { return add_f64(a, neg_f64(b)); }

ROUTINE f64 mul_f64(f64 a, f64 b) {
  const u64 sign = (a ^ b) & F64_SIGN;
  const bool has_zero = is_zero_f64(a) || is_zero_f64(b);
  if (!is_finite_f64(a) || !is_finite_f64(b)) return has_zero || !are_ordered_f64(a, b) ? F64_NAN : sign | F64_INFINITY;
  if (has_zero) return sign;
  const Scaled x = normalised_f64(a), y = normalised_f64(b);
  const u64 p = x.digits << 11, q = y.digits << 11;
  return sign | rounded_f64(mul_high_u64(p, q) | (p * q != 0), x.scale + y.scale + 42);
}

// Long division, by the 11 digits at a time that a remainder leaves room for.
ROUTINE f64 div_f64(f64 a, f64 b) {
  const u64 sign = (a ^ b) & F64_SIGN;
  if (!are_ordered_f64(a, b)) return F64_NAN;
  if (!is_finite_f64(a) || is_zero_f64(b)) return abs_f64(a) == abs_f64(b) ? F64_NAN : sign | F64_INFINITY;
  if (is_zero_f64(a) || !is_finite_f64(b)) return sign;
  const Scaled x = normalised_f64(a), y = normalised_f64(b);
  u64 quotient = 0, rest = x.digits;
  for (i32 i = 0; i < 5; i++) {
    const u64 next = (rest << 11) / y.digits;
    quotient = (quotient << 11) + next;
    rest = (rest << 11) - next * y.digits;
  }
  return sign | rounded_f64(quotient << 1 | (rest != 0), x.scale - y.scale - 56);
}

ROUTINE f64 rem_f64(f64 a, f64 b) {
  if (!is_finite_f64(a) || is_nan_f64(b) || is_zero_f64(b)) return F64_NAN;
  if (abs_f64(a) < abs_f64(b)) return a;
  const Scaled x = normalised_f64(a), y = normalised_f64(b);
  u64 rest = x.digits % y.digits;
  for (i32 left = x.scale - y.scale; left > 0; left -= 11) rest = (rest << min(left, 11)) % y.digits;
  return (a & F64_SIGN) | rounded_f64(rest, y.scale);
}

// A digit of the root for each two of the operand, whose scale is first made even.
ROUTINE f64 sqrt_f64(f64 a) {
  if (is_zero_f64(a) || a == F64_INFINITY) return a;
  if (a > F64_INFINITY) return F64_NAN;
  const Scaled x = normalised_f64(a);
  const i32 shift = 10 + (x.scale & 1);
  u64 waiting = x.digits << shift, root = 0, rest = 0;
  for (i32 i = 0; i < 55; i++) {
    rest = rest << 2 | waiting >> 62;
    waiting <<= 2;
    const u64 trial = root << 2 | 1;
    root = root << 1 | (rest >= trial);
    rest -= rest >= trial ? trial : 0;
  }
  return rounded_f64(root << 1 | (rest != 0), (x.scale - shift) / 2 - 24);
}

// A signed sum of 128 digits, times 2^scale.
typedef struct { u64 high; u64 low; i32 scale; } WideScaled;

FUNCTION WideScaled wide_rescaled(WideScaled x, i32 scale) {
  const i32 count = scale - x.scale;
  const WideScaled near = {x.high >> count, x.high << 1 << (63 - count) | sticky_shift(x.low, count), scale};
  const WideScaled far = {0, sticky_shift(x.high, max(count - 64, 0)) | (x.low != 0), scale};
  return count < 64 ? near : far;
}

FUNCTION WideScaled wide_negated_if(bool negates, WideScaled x) {
  const WideScaled negated = {~x.high + (x.low == 0), -x.low, x.scale};
  return negates ? negated : x;
}

// Both terms get 125 or 126 digits, so that they cancel only where aligning them has dropped none.
ROUTINE f64 fma_f64(f64 a, f64 b, f64 c) {
  if (!is_finite_f64(a) || !is_finite_f64(b) || is_zero_f64(a) || is_zero_f64(b)) return add_f64(mul_f64(a, b), c);
  if (!is_finite_f64(c)) return c;
  if (is_zero_f64(c)) return mul_f64(a, b);
  const Scaled x = normalised_f64(a), y = normalised_f64(b), z = normalised_f64(c);
  const u64 p = x.digits << 10, q = y.digits << 10;
  const WideScaled product = {mul_high_u64(p, q), p * q, x.scale + y.scale - 20};
  const WideScaled addend = {z.digits << 9, 0, z.scale - 73};
  const i32 scale = max(product.scale, addend.scale);
  const WideScaled first = wide_negated_if((a ^ b) >> 63, wide_rescaled(product, scale));
  const WideScaled second = wide_negated_if(c >> 63, wide_rescaled(addend, scale));
  const u64 low = first.low + second.low;
  const WideScaled sum = {first.high + second.high + (low < first.low), low, scale};
  const WideScaled size = wide_negated_if(sum.high >> 63, sum);
  const WideScaled top = wide_rescaled(size, scale + 64 - (i32) leading_zeros(size.high));
  return (sum.high & F64_SIGN) | rounded_f64(top.low, top.scale);
}

ROUTINE f64 f64_of_f32(f32 value) {
  const u64 bits = bits_of_f32(value), magnitude = bits & 0x7fffffff;
  const Scaled x = decode_float(magnitude, 23, -149);
  return bits >> 31 << 63 | (magnitude < 0x7f800000 ? rounded_f64(x.digits, x.scale) : F64_INFINITY | magnitude << 29);
}

ROUTINE f32 f32_of_f64(f64 a) {
  const u64 magnitude = encode_float(decode_float(abs_f64(a), 52, -1074), 23, -149, 0x7f800000);
  return f32_of_bits((u32) (a >> 63 << 31 | (is_nan_f64(a) ? 0x7fc00000 : magnitude)));
}

ROUTINE f64 f64_of_i64(i64 value) {
  return ((u64) value & F64_SIGN) | rounded_f64(value < 0 ? -(u64) value : (u64) value, 0);
}

// It truncates and saturates, as a Java cast does.
ROUTINE i64 i64_of_f64(f64 a) {
  const Scaled x = decode_float(abs_f64(a), 52, -1074);
  if (x.scale > 10) return is_nan_f64(a) ? 0 : (i64) (~F64_SIGN + (a >> 63));
  const i64 whole = x.scale < 0 ? x.digits >> min(-x.scale, 63) : x.digits << x.scale;
  return a & F64_SIGN ? -whole : whole;
}

FUNCTION f64 f64_of_i32(i32 value) { return f64_of_i64(value); }
FUNCTION i32 i32_of_f64(f64 a) { return clamp(i64_of_f64(a), -0x80000000L, 0x7fffffffL); }

DEFINE_ACCESS(f64)
#ifdef HAS_ATOMIC64
DEFINE_ATOMICS(f64, 64)
#endif
