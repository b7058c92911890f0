// Written by tools/coefficients.py. Change that script, not this file.
package dev.fuselage.internal.math;

/** Constants and near-minimax polynomials, each for float32 and then for float64. */
final class Coefficients {
  private Coefficients() {}

  /** The natural logarithm of 2. */
  static final SplitConstant LN_2 =
      new SplitConstant(
          new double[] {
            0x1.62e43p-1, // part 0
            -0x1.05c61p-29, // part 1
          },
          new double[] {
            0x1.62e42fefa39efp-1, // part 0
            0x1.abc9e3b39803fp-56, // part 1
          });

  /** The base-2 logarithm of e. */
  static final SplitConstant LOG2_E =
      new SplitConstant(
          new double[] {
            0x1.715476p+0, // part 0
            0x1.4ae0cp-26, // part 1
          },
          new double[] {
            0x1.71547652b82fep+0, // part 0
            0x1.777d0ffda0d24p-56, // part 1
          });

  /** The base-10 logarithm of e. */
  static final SplitConstant LOG10_E =
      new SplitConstant(
          new double[] {
            0x1.bcb7b2p-2, // part 0
            -0x1.5b235ep-27, // part 1
          },
          new double[] {
            0x1.bcb7b1526e50ep-2, // part 0
            0x1.95355baaafad3p-57, // part 1
          });

  /** The base-10 logarithm of 2. */
  static final SplitConstant LOG10_2 =
      new SplitConstant(
          new double[] {
            0x1.344136p-2, // part 0
            -0x1.ec10cp-27, // part 1
          },
          new double[] {
            0x1.34413509f79ffp-2, // part 0
            -0x1.9dc1da994fd21p-59, // part 1
          });

  /** A right angle. */
  static final SplitConstant HALF_PI =
      new SplitConstant(
          new double[] {
            0x1.921fb6p+0, // part 0
            -0x1.777a5cp-25, // part 1
            -0x1.ee59dap-50, // part 2
          },
          new double[] {
            0x1.921fb54442d18p+0, // part 0
            0x1.1a62633145c07p-54, // part 1
            -0x1.f1976b7ed8fbcp-110, // part 2
          });

  /** The coefficient of s^3 in 2 atanh(s). */
  static final SplitConstant TWO_THIRDS =
      new SplitConstant(
          new double[] {
            0x1.555556p-1, // part 0
            -0x1.555556p-26, // part 1
          },
          new double[] {
            0x1.5555555555555p-1, // part 0
            0x1.5555555555555p-55, // part 1
          });

  /** For exp(r) = 1 + r + r^2 P(r). */
  static final Polynomial EXP =
      new Polynomial(
          // On [-0.3466, 0.3466], with a relative error of 2^-28.3.
          new double[] {
            0x1.fffffcp-2, // x^0
            0x1.555492p-3, // x^1
            0x1.5558aep-5, // x^2
            0x1.12397ep-7, // x^3
            0x1.6a4f54p-10, // x^4
          },
          // On [-0.3466, 0.3466], with a relative error of 2^-57.9.
          new double[] {
            0x1.000000000000ap-1, // x^0
            0x1.55555555555p-3, // x^1
            0x1.55555555506b1p-5, // x^2
            0x1.1111111126352p-7, // x^3
            0x1.6c16c1847a18ap-10, // x^4
            0x1.a01a01328f137p-13, // x^5
            0x1.a01999564643ap-16, // x^6
            0x1.71df1329361c4p-19, // x^7
            0x1.28ae04c1e320cp-22, // x^8
            0x1.ad9bea622134ep-26, // x^9
          });

  /** For expm1(r) = r + r^2 P(r). */
  static final Polynomial EXPM1 =
      new Polynomial(
          // On [-0.3466, 0.3466], with a relative error of 2^-31.1.
          new double[] {
            0x1.0p-1, // x^0
            0x1.555554p-3, // x^1
            0x1.5554f8p-5, // x^2
            0x1.1112d8p-7, // x^3
            0x1.6d3a3ap-10, // x^4
            0x1.9e72e6p-13, // x^5
          },
          // On [-0.3466, 0.3466], with a relative error of 2^-61.6.
          new double[] {
            0x1.0p-1, // x^0
            0x1.5555555555559p-3, // x^1
            0x1.5555555555552p-5, // x^2
            0x1.111111110f682p-7, // x^3
            0x1.6c16c16c18bb7p-10, // x^4
            0x1.a01a01afea8fbp-13, // x^5
            0x1.a01a0196dea6fp-16, // x^6
            0x1.71ddf85648d5cp-19, // x^7
            0x1.27e50229d3675p-22, // x^8
            0x1.af5ea9d4effb9p-26, // x^9
            0x1.1f324a3e8e90ap-29, // x^10
          });

  /** For 2^r = 1 + r P(r). */
  static final Polynomial EXP2 =
      new Polynomial(
          // On [-0.5, 0.5], with a relative error of 2^-28.3.
          new double[] {
            0x1.62e43p-1, // x^0
            0x1.ebfbdcp-3, // x^1
            0x1.c6af7ap-5, // x^2
            0x1.3b2dd4p-7, // x^3
            0x1.5f094ap-10, // x^4
            0x1.41788ap-13, // x^5
          },
          // On [-0.5, 0.5], with a relative error of 2^-57.8.
          new double[] {
            0x1.62e42fefa39efp-1, // x^0
            0x1.ebfbdff82c59cp-3, // x^1
            0x1.c6b08d704a0d3p-5, // x^2
            0x1.3b2ab6fba11f3p-7, // x^3
            0x1.5d87fe78b3f65p-10, // x^4
            0x1.4309130c01a57p-13, // x^5
            0x1.ffcbfbf7929afp-17, // x^6
            0x1.62bfcddd298fcp-20, // x^7
            0x1.b526102921d06p-24, // x^8
            0x1.e611a26468358p-28, // x^9
            0x1.e80b1da76592bp-32, // x^10
          });

  /** For 2 atanh(s) = 2s - s^3 P(s^2). */
  static final Polynomial ATANH =
      new Polynomial(
          // On [0, 0.02944], with a relative error of 2^-30.2.
          new double[] {
            -0x1.55557ap-1, // x^0
            -0x1.995ed6p-2, // x^1
            -0x1.31e08p-2, // x^2
          },
          // On [0, 0.02944], with a relative error of 2^-59.5.
          new double[] {
            -0x1.5555555555592p-1, // x^0
            -0x1.999999997ff29p-2, // x^1
            -0x1.24924941e0203p-2, // x^2
            -0x1.c71c521567fe1p-3, // x^3
            -0x1.74663cb1f7a02p-3, // x^4
            -0x1.39a1eed70bef1p-3, // x^5
            -0x1.2f037d5ca8e75p-3, // x^6
          });

  /** For 2 atanh(s) = 2s + 2/3 s^3 + s^5 P(s^2), with bits to spare. */
  static final Polynomial PRECISE_ATANH =
      new Polynomial(
          // On [0, 0.02944], with a relative error of 2^-36.8.
          new double[] {
            0x1.999ap-2, // x^0
            0x1.245282p-2, // x^1
            0x1.dfa076p-3, // x^2
          },
          // On [0, 0.02944], with a relative error of 2^-66.3.
          new double[] {
            0x1.9999999999b3p-2, // x^0
            0x1.2492492457d7cp-2, // x^1
            0x1.c71c722d625f9p-3, // x^2
            0x1.745ce9e509484p-3, // x^3
            0x1.3b1eebb2cc77fp-3, // x^4
            0x1.0f7ff26912848p-3, // x^5
            0x1.0e42549be7345p-3, // x^6
          });

  /** For sin(r) = r + r^3 P(r^2). */
  static final Polynomial SIN =
      new Polynomial(
          // On [0, 0.6889], with a relative error of 2^-27.3.
          new double[] {
            -0x1.55553ep-3, // x^0
            0x1.110498p-7, // x^1
            -0x1.986b62p-13, // x^2
          },
          // On [0, 0.6178], with a relative error of 2^-57.9.
          new double[] {
            -0x1.5555555555548p-3, // x^0
            0x1.111111110f74fp-7, // x^1
            -0x1.a01a019bef647p-13, // x^2
            0x1.71de355c0ff64p-19, // x^3
            -0x1.ae5e51ca960afp-26, // x^4
            0x1.5d8d5c325cb8p-33, // x^5
          });

  /** For cos(r) = 1 + r^2 P(r^2). */
  static final Polynomial COS =
      new Polynomial(
          // On [0, 0.6889], with a relative error of 2^-32.1.
          new double[] {
            -0x1.0p-1, // x^0
            0x1.555546p-5, // x^1
            -0x1.6c09c2p-10, // x^2
            0x1.993c9ep-16, // x^3
          },
          // On [0, 0.6178], with a relative error of 2^-63.9.
          new double[] {
            -0x1.0p-1, // x^0
            0x1.555555555554bp-5, // x^1
            -0x1.6c16c16c1500bp-10, // x^2
            0x1.a01a019c8d706p-16, // x^3
            -0x1.27e4f7efeaaefp-22, // x^4
            0x1.1ee9da73b2f1p-29, // x^5
            -0x1.8fa5b642512afp-37, // x^6
          });

  /** For asin(s) = s + s^3 P(s^2). */
  static final Polynomial ASIN =
      new Polynomial(
          // On [0, 0.25], with a relative error of 2^-27.6.
          new double[] {
            0x1.5555c8p-3, // x^0
            0x1.330206p-4, // x^1
            0x1.747b7p-5, // x^2
            0x1.8c4182p-6, // x^3
            0x1.59597ap-5, // x^4
          },
          // On [0, 0.25], with a relative error of 2^-55.9.
          new double[] {
            0x1.555555555539p-3, // x^0
            0x1.333333336e7e8p-4, // x^1
            0x1.6db6db427cb48p-5, // x^2
            0x1.f1c72c380e569p-6, // x^3
            0x1.6e89f458883d7p-6, // x^4
            0x1.1c6be0211cfadp-6, // x^5
            0x1.c6fde0b45a1b9p-7, // x^6
            0x1.8ec22d1874bbcp-7, // x^7
            0x1.abd670cc1470fp-8, // x^8
            0x1.3fefce002d52bp-6, // x^9
            -0x1.09cb8aeef6d91p-6, // x^10
            0x1.056ad32caea14p-5, // x^11
          });

  /** For atan(t) = t + t^3 P(t^2). */
  static final Polynomial ATAN =
      new Polynomial(
          // On [0, 1], with a relative error of 2^-25.8.
          new double[] {
            -0x1.5554dcp-2, // x^0
            0x1.9978ecp-3, // x^1
            -0x1.230a98p-3, // x^2
            0x1.b4defep-4, // x^3
            -0x1.3551f4p-4, // x^4
            0x1.61f27p-5, // x^5
            -0x1.0c1de8p-6, // x^6
            0x1.7eb5b4p-9, // x^7
          },
          // On [0, 1], with a relative error of 2^-55.0.
          new double[] {
            -0x1.555555555544bp-2, // x^0
            0x1.9999999984017p-3, // x^1
            -0x1.2492491f9f3f4p-3, // x^2
            0x1.c71c709d8f9a3p-4, // x^3
            -0x1.745d0228f006ep-4, // x^4
            0x1.3b12b29858c61p-4, // x^5
            -0x1.11089ace2a2efp-4, // x^6
            0x1.e17800a23c8e3p-5, // x^7
            -0x1.ad3263df57d53p-5, // x^8
            0x1.7ee2fa89bdf88p-5, // x^9
            -0x1.4f42ef4db728ep-5, // x^10
            0x1.17121239a7cc1p-5, // x^11
            -0x1.a71ca4366d7dcp-6, // x^12
            0x1.1622247c49b4dp-6, // x^13
            -0x1.2ce835c8e3047p-7, // x^14
            0x1.f94ba11066965p-9, // x^15
            -0x1.311193f729p-10, // x^16
            0x1.d38e359eb6688p-13, // x^17
            -0x1.53c0346537afap-16, // x^18
          });

  /** For erf(x) = x + x P(x^2). */
  static final Polynomial ERF =
      new Polynomial(
          // On [0, 1], with a relative error of 2^-29.4.
          new double[] {
            0x1.06eba8p-3, // x^0
            -0x1.81273ep-2, // x^1
            0x1.ce2cecp-4, // x^2
            -0x1.b7f7ep-6, // x^3
            0x1.53fabep-8, // x^4
            -0x1.a39ff2p-11, // x^5
            0x1.486f44p-14, // x^6
          },
          // On [0, 1], with a relative error of 2^-56.0.
          new double[] {
            0x1.06eba8214db68p-3, // x^0
            -0x1.812746b0379a4p-2, // x^1
            0x1.ce2f21a03fdf7p-4, // x^2
            -0x1.b82ce311bf267p-6, // x^3
            0x1.565bccf19b141p-8, // x^4
            -0x1.c02daf1d4a979p-11, // x^5
            0x1.f9a29fd1778a5p-14, // x^6
            -0x1.f4c8b2e3b56ep-17, // x^7
            0x1.b97013fafd29bp-20, // x^8
            -0x1.5ba72dd3e88d3p-23, // x^9
            0x1.d4869eaeb0ce8p-27, // x^10
            -0x1.a4057462a0a81p-31, // x^11
          });

  /** For erf(1 + u) = 1 - exp(P(u)). */
  static final Polynomial LOG_ERFC =
      new Polynomial(
          // On [0, 3], with a relative error of 2^-26.7.
          new double[] {
            -0x1.d97fcp+0, // x^0
            -0x1.51c98ap+1, // x^1
            -0x1.afb3eep-1, // x^2
            -0x1.52187cp-5, // x^3
            0x1.362492p-7, // x^4
            -0x1.85e67ap-10, // x^5
            0x1.7dfec4p-14, // x^6
          },
          // On [0, 5], with a relative error of 2^-56.3.
          new double[] {
            -0x1.d97fbf27aa2a1p+0, // x^0
            -0x1.51c9b0006c22p+1, // x^1
            -0x1.afabc11a2b205p-1, // x^2
            -0x1.5477f0993bcdp-5, // x^3
            0x1.48c9d36281d99p-7, // x^4
            -0x1.033f568838f5ep-9, // x^5
            0x1.f1af417e89ef4p-13, // x^6
            0x1.b947415242a18p-16, // x^7
            -0x1.c8884ccccbcdap-16, // x^8
            0x1.4524f90309309p-17, // x^9
            -0x1.20da0f49d7086p-19, // x^10
            0x1.d9d2d5041f90ap-23, // x^11
            0x1.a4f5899ef4838p-25, // x^12
            -0x1.feaa9bd922de3p-26, // x^13
            0x1.01039b1fcc188p-27, // x^14
            -0x1.3543e7eb1b91fp-30, // x^15
            0x1.ae891df230a35p-34, // x^16
            -0x1.0bd424a73614ap-38, // x^17
          });

  /** For a first guess, cbrt(1 + f) = P(f). */
  static final Polynomial CBRT =
      new Polynomial(
          // On [-0.2929, 0.4142], with a relative error of 2^-16.7.
          new double[] {
            0x1.000048p+0, // x^0
            0x1.5536f4p-2, // x^1
            -0x1.c8e79ep-4, // x^2
            0x1.0d7156p-4, // x^3
            -0x1.356ebcp-5, // x^4
          },
          // On [-0.2929, 0.4142], with a relative error of 2^-22.5.
          new double[] {
            0x1.fffffbd9d8a99p-1, // x^0
            0x1.5555f27cf063cp-2, // x^1
            -0x1.c702369da57b7p-4, // x^2
            0x1.f851e8692b522p-5, // x^3
            -0x1.569153ad3ffc8p-5, // x^4
            0x1.1217c2b9c97acp-5, // x^5
            -0x1.4dd6ff8a6039cp-6, // x^6
          });

  /** The bits of 2/pi, after a word of zeros for those before the binary point. */
  static final long[] TWO_OVER_PI_WORDS = {
    0x0000000000000000L, // to bit 0
    0xa2f9836e4e441529L, // to bit 64
    0xfc2757d1f534ddc0L, // to bit 128
    0xdb6295993c439041L, // to bit 192
    0xfe5163abdebbc561L, // to bit 256
    0xb7246e3a424dd2e0L, // to bit 320
    0x06492eea09d1921cL, // to bit 384
    0xfe1deb1cb129a73eL, // to bit 448
    0xe88235f52ebb4484L, // to bit 512
    0xe99c7026b45f7e41L, // to bit 576
    0x3991d639835339f4L, // to bit 640
    0x9c845f8bbdf9283bL, // to bit 704
    0x1ff897ffde05980fL, // to bit 768
    0xef2f118b5a0a6d1fL, // to bit 832
    0x6d367ecf27cb09b7L, // to bit 896
    0x4f463f669e5fea2dL, // to bit 960
    0x7527bac7ebe5f17bL, // to bit 1024
    0x3d0739f78a5292eaL, // to bit 1088
    0x6bfb5fb11f8d5d08L, // to bit 1152
    0x56033046fc7b6babL, // to bit 1216
  };
}
