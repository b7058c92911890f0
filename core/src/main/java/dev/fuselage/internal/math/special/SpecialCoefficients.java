// Written by tools/special_coefficients.py. Change that script, not this file.
package dev.fuselage.internal.math.special;

import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.math.SplitConstant;

/** Constants and near-minimax polynomials, each for float32 and then for float64. */
final class SpecialCoefficients {
  private SpecialCoefficients() {}

  /** The constant of Stirling's formula. */
  static final SplitConstant HALF_LOG_TWO_PI =
      new SplitConstant(
          new double[] {
            0x1.d67f1cp-1, // part 0
            0x1.0c97d6p-26, // part 1
          },
          new double[] {
            0x1.d67f1c864beb5p-1, // part 0
            -0x1.65b5a1b7ff5dfp-55, // part 1
          });

  /** The positive zero of digamma. */
  static final SplitConstant DIGAMMA_ROOT =
      new SplitConstant(
          new double[] {
            0x1.762d86p+0, // part 0
            0x1.ab5f2p-27, // part 1
          },
          new double[] {
            0x1.762d86356be3fp+0, // part 0
            0x1.b86a722197829p-54, // part 1
          });

  /** The square root of 2. */
  static final SplitConstant ROOT_TWO =
      new SplitConstant(
          new double[] {
            0x1.6a09e6p+0, // part 0
            0x1.9fcef4p-26, // part 1
          },
          new double[] {
            0x1.6a09e667f3bcdp+0, // part 0
            -0x1.bdd3413b26456p-54, // part 1
          });

  /** For erfcx(x) = (1/2 + P(t)) / (1/2 + x), with t = (x - 4) / (x + 4). */
  static final Polynomial ERFCX =
      new Polynomial(
          // On [-1, 1], with a relative error of 2^-27.8.
          new double[] {
            0x1.dd2c8cp-4, // x^0
            -0x1.1df1acp-4, // x^1
            0x1.f7f586p-8, // x^2
            0x1.16ec74p-5, // x^3
            -0x1.9ddbfp-5, // x^4
            0x1.7ff35ep-5, // x^5
            -0x1.0fa7d8p-5, // x^6
            0x1.304bbcp-6, // x^7
            -0x1.09da2p-7, // x^8
            0x1.4cbf3cp-9, // x^9
            -0x1.750ac8p-12, // x^10
            -0x1.02a2a2p-13, // x^11
            0x1.e113cap-15, // x^12
          },
          // On [-1, 1], with a relative error of 2^-54.7.
          new double[] {
            0x1.dd2c8b74febf7p-4, // x^0
            -0x1.1df1ad154a283p-4, // x^1
            0x1.f7f5df66fc613p-8, // x^2
            0x1.16ecefcfa4a48p-5, // x^3
            -0x1.9ddb23c3e1f09p-5, // x^4
            0x1.7fee004e23dd9p-5, // x^5
            -0x1.0fb06dfed3b38p-5, // x^6
            0x1.3079edf49bbep-6, // x^7
            -0x1.0962386f9ed62p-7, // x^8
            0x1.49c672fc66b66p-9, // x^9
            -0x1.8d4aa9723634dp-12, // x^10
            -0x1.a1df6c7f09875p-14, // x^11
            0x1.3be11f0976a3dp-14, // x^12
            -0x1.99524aad92167p-17, // x^13
            -0x1.78a5c5b8fd471p-18, // x^14
            0x1.7eee264b5c707p-19, // x^15
            0x1.3fd32973b1c94p-23, // x^16
            -0x1.b884bdbbfffdp-22, // x^17
            0x1.3215dfacab2d5p-25, // x^18
            0x1.c7009a7688fbcp-25, // x^19
            -0x1.1a1222b0527b8p-27, // x^20
            -0x1.a2aff2d1f13b2p-28, // x^21
            0x1.b2eec53972c68p-31, // x^22
            0x1.f05c390cbd29dp-32, // x^23
          });

  /** For erfinv(y) = y P(w - 3), with w = -log(1 - y^2). */
  static final Polynomial ERFINV =
      new Polynomial(
          // On [-3, 4], with a relative error of 2^-24.6.
          new double[] {
            0x1.9fa074p+0, // x^0
            0x1.eedbeep-3, // x^1
            -0x1.78134ep-8, // x^2
            -0x1.b66c0cp-11, // x^3
            0x1.99a0fep-13, // x^4
            -0x1.aa1a7p-17, // x^5
            -0x1.eb0376p-20, // x^6
            0x1.e2419ap-22, // x^7
            -0x1.a9c772p-27, // x^8
            -0x1.967c64p-28, // x^9
            0x1.abfd94p-32, // x^10
            0x1.11107cp-35, // x^11
          },
          // On [-3, 4], with a relative error of 2^-54.0.
          new double[] {
            0x1.9fa072ed72dbbp+0, // x^0
            0x1.eedbebdce73e6p-3, // x^1
            -0x1.780def1d3eb1dp-8, // x^2
            -0x1.b6666b152b799p-11, // x^3
            0x1.9912c04a0dec3p-13, // x^4
            -0x1.aab13d1b8ec52p-17, // x^5
            -0x1.d539c9e32553cp-20, // x^6
            0x1.e32b0d1b767fp-22, // x^7
            -0x1.96f829f10fcd4p-26, // x^8
            -0x1.77b395bc9aa46p-28, // x^9
            0x1.3155ca4faa71bp-30, // x^10
            -0x1.146f23c62cb52p-35, // x^11
            -0x1.30e0e779f0163p-36, // x^12
            0x1.7be87a4768471p-39, // x^13
            0x1.dba35533a4954p-48, // x^14
            -0x1.dd917717f785p-45, // x^15
            0x1.c43fb9d9d8693p-48, // x^16
            0x1.49aee42d68f3p-52, // x^17
            -0x1.681bca43b8fb2p-53, // x^18
            0x1.b771f8d1924e9p-57, // x^19
            0x1.e116e5de4cbeep-60, // x^20
            -0x1.9a4f1cb9ace21p-62, // x^21
            0x1.7b69304810d7fp-68, // x^22
            0x1.05d026768f432p-68, // x^23
            -0x1.29f76ec6c302ap-72, // x^24
          });

  /** For erfinv(y) = y sqrt(w) (1 + P(13/32 - w^(-1/4))). */
  static final Polynomial ERFINV_TAIL =
      new Polynomial(
          // On [-0.2085, 0.09311], with a relative error of 2^-26.1.
          new double[] {
            -0x1.794344p-6, // x^0
            0x1.486fap-3, // x^1
            -0x1.124046p-2, // x^2
            -0x1.5bedcp-2, // x^3
            0x1.091a68p+0, // x^4
            -0x1.b08e98p-4, // x^5
            0x1.dfa718p+1, // x^6
            0x1.cd49d6p+4, // x^7
            -0x1.6358c6p+8, // x^8
            -0x1.106fecp+11, // x^9
            0x1.cf3552p+12, // x^10
            0x1.eb89fep+14, // x^11
          },
          // On [-0.2085, 0.2148], with a relative error of 2^-55.7.
          new double[] {
            -0x1.794335c44e8bbp-6, // x^0
            0x1.486fb00420168p-3, // x^1
            -0x1.124c8df0296a8p-2, // x^2
            -0x1.5c258f70f00a5p-2, // x^3
            0x1.0fcd8c139b65cp+0, // x^4
            0x1.6acad96e5582cp-6, // x^5
            -0x1.39e9a623e8ca8p+0, // x^6
            0x1.8015a62472e72p-1, // x^7
            0x1.aee3c96717998p-1, // x^8
            -0x1.8708ebea1ceecp+2, // x^9
            0x1.43b15ffe68405p+6, // x^10
            -0x1.8e7763ec062c9p+10, // x^11
            0x1.9184cd60ae87ep+14, // x^12
            -0x1.3798ff2d8af1dp+18, // x^13
            0x1.6de1db7113e58p+21, // x^14
            -0x1.2d373f30fd8b5p+24, // x^15
            0x1.7a406727fd404p+24, // x^16
            0x1.76172928bd4ep+30, // x^17
            -0x1.1c01df6863db2p+34, // x^18
            0x1.609ad45652ccbp+34, // x^19
            0x1.27bbc6ca37594p+40, // x^20
            -0x1.bc677391ee032p+42, // x^21
            -0x1.4a146017de4a4p+45, // x^22
            0x1.e2fbc4175e9efp+48, // x^23
            0x1.7ffbc991dae5cp+49, // x^24
            -0x1.52c31a8f09f21p+54, // x^25
            0x1.57b1b5828aafbp+52, // x^26
            0x1.64225756d85eap+59, // x^27
            -0x1.daccd3010623ep+59, // x^28
            -0x1.259f126081c9cp+64, // x^29
            0x1.2d72f5542cd2dp+65, // x^30
            0x1.7fdda6c60c087p+68, // x^31
            -0x1.ec0456ab12239p+69, // x^32
            -0x1.8b391f049c0d8p+72, // x^33
            0x1.2218cebe9df22p+74, // x^34
            0x1.3a1496cd425b4p+76, // x^35
            -0x1.f887e1bea896p+77, // x^36
            -0x1.73d4d38af4919p+79, // x^37
            0x1.3df8bfc42edc9p+81, // x^38
            0x1.3492011294e82p+82, // x^39
            -0x1.14068877330b4p+84, // x^40
            -0x1.40186c3aeb014p+84, // x^41
            0x1.27f7ba3b8ec04p+86, // x^42
            0x1.3822fd8955ebp+85, // x^43
            -0x1.27d95288df0e5p+87, // x^44
          });

  /** For gammaln(x) = (x - 1) (x - 2) P(t), with t = (x - 3) / (x + 3). */
  static final Polynomial LOG_GAMMA =
      new Polynomial(
          // On [-0.5, 0.4545], with a relative error of 2^-27.6.
          new double[] {
            0x1.62e43p-2, // x^0
            -0x1.673a8cp-2, // x^1
            0x1.f5fd5ep-4, // x^2
            -0x1.fb4eb6p-4, // x^3
            0x1.427714p-4, // x^4
            -0x1.421942p-4, // x^5
            0x1.e03406p-5, // x^6
            -0x1.f133a8p-5, // x^7
            0x1.b3b376p-5, // x^8
            -0x1.1a43dp-5, // x^9
            0x1.82d92p-7, // x^10
            -0x1.42de6ep-4, // x^11
            0x1.8c2ec8p-4, // x^12
          },
          // On [-0.5, 0.4545], with a relative error of 2^-54.7.
          new double[] {
            0x1.62e42fefa39efp-2, // x^0
            -0x1.673a8e16a4dfep-2, // x^1
            0x1.f5fdbc59de005p-4, // x^2
            -0x1.fb4aa4ac2a176p-4, // x^3
            0x1.425f85e8316f5p-4, // x^4
            -0x1.42a34e82d5a0dp-4, // x^5
            0x1.e47a0f8903c15p-5, // x^6
            -0x1.e1cb289e3a5edp-5, // x^7
            0x1.866b1768cfbd4p-5, // x^8
            -0x1.82f0be7c2eff7p-5, // x^9
            0x1.47846898c98cdp-5, // x^10
            -0x1.441acfb9db76ep-5, // x^11
            0x1.1a1654e9a8babp-5, // x^12
            -0x1.1713bc38aa703p-5, // x^13
            0x1.f2ec55390c209p-6, // x^14
            -0x1.eb4dc8766a482p-6, // x^15
            0x1.9dcb808369251p-6, // x^16
            -0x1.b157ed2f032e6p-6, // x^17
            0x1.2338ddee2bd53p-5, // x^18
            -0x1.91f0482726c43p-6, // x^19
            -0x1.bb73bd8627a27p-6, // x^20
            -0x1.92f14c31184aap-6, // x^21
            0x1.4c6eb315323a6p-3, // x^22
            -0x1.9f303b3fee8ecp-9, // x^23
            -0x1.ce96866447e19p-3, // x^24
            -0x1.bf7572dc0ed2fp-5, // x^25
            0x1.bdbfca52c9edep-3, // x^26
          });

  /** For digamma(x) = (x - root) P(t) / (x + 3), with the same t. */
  static final Polynomial DIGAMMA =
      new Polynomial(
          // On [-0.5, 0.4545], with a relative error of 2^-25.0.
          new double[] {
            0x1.ccae98p+1, // x^0
            -0x1.3237ap+0, // x^1
            0x1.e445a6p+0, // x^2
            -0x1.2ee694p+0, // x^3
            0x1.9e447ep+0, // x^4
            -0x1.36f6b4p+0, // x^5
            0x1.7bbc2p+0, // x^6
            -0x1.3cc3cep+0, // x^7
            0x1.e4d58cp+0, // x^8
            -0x1.537002p+0, // x^9
            -0x1.cdaf62p-2, // x^10
            -0x1.f14f2p-1, // x^11
            0x1.516ddap+2, // x^12
            -0x1.2d43a2p+1, // x^13
          },
          // On [-0.5, 0.4545], with a relative error of 2^-55.5.
          new double[] {
            0x1.ccae971722afp+1, // x^0
            -0x1.32379f831fbe5p+0, // x^1
            0x1.e447ff59bdd14p+0, // x^2
            -0x1.2ee72ad67a7e7p+0, // x^3
            0x1.9dc02dfa94ce9p+0, // x^4
            -0x1.36db7d11cc7edp+0, // x^5
            0x1.868d69a831462p+0, // x^6
            -0x1.3e8d1cfea0622p+0, // x^7
            0x1.7c1cef152c67ap+0, // x^8
            -0x1.445fce5968274p+0, // x^9
            0x1.763c7c695b534p+0, // x^10
            -0x1.48994362230e2p+0, // x^11
            0x1.7268273fe94bcp+0, // x^12
            -0x1.4bb6b77b0f051p+0, // x^13
            0x1.6f6a65d168eap+0, // x^14
            -0x1.4deb6952e9d47p+0, // x^15
            0x1.71161640b1fap+0, // x^16
            -0x1.50de79152626ep+0, // x^17
            0x1.499b8db7e75b2p+0, // x^18
            -0x1.4da8cfd57b014p+0, // x^19
            0x1.26ec71e48ecbbp+1, // x^20
            -0x1.4e46ccc816039p+0, // x^21
            -0x1.463ad7e934fb3p+1, // x^22
            -0x1.c06a3fe390329p+0, // x^23
            0x1.9d87302084404p+3, // x^24
            0x1.0727769d37e61p-1, // x^25
            -0x1.29681b9ae5bbcp+4, // x^26
            -0x1.298420e017e2bp+2, // x^27
            0x1.1ea4c49d10eebp+4, // x^28
          });

  /** For gammaln(x) = Stirling's formula + P(1/x^2) / x. */
  static final Polynomial STIRLING =
      new Polynomial(
          // On [0, 0.01562], with a relative error of 2^-28.6.
          new double[] {
            0x1.555556p-4, // x^0
            -0x1.6c3c46p-9, // x^1
            0x1.c04958p-11, // x^2
          },
          // On [0, 0.01562], with a relative error of 2^-57.6.
          new double[] {
            0x1.5555555555555p-4, // x^0
            -0x1.6c16c16c0a94p-9, // x^1
            0x1.a01a01075b906p-11, // x^2
            -0x1.3812cd3849739p-11, // x^3
            0x1.b8edab19acc0dp-11, // x^4
            -0x1.e88753dc3df2bp-10, // x^5
            0x1.263038b236f0fp-8, // x^6
          });

  /** For digamma(x) = log(x) - 1/(2x) - P(1/x^2) / x^2. */
  static final Polynomial DIGAMMA_TAIL =
      new Polynomial(
          // On [0, 0.01562], with a relative error of 2^-31.7.
          new double[] {
            0x1.5554e8p-4, // x^0
            -0x1.0e49fp-7, // x^1
          },
          // On [0, 0.01562], with a relative error of 2^-59.9.
          new double[] {
            0x1.5555555555339p-4, // x^0
            -0x1.1111110be11d4p-7, // x^1
            0x1.04102fff524b5p-8, // x^2
            -0x1.11042b0336fabp-8, // x^3
            0x1.eb7d2d2fc6db3p-8, // x^4
            -0x1.1af6189a4a907p-6, // x^5
          });

  /** For 1 / gamma(1 + f) = 1 + f (1 - f) P(f - 1/2). */
  static final Polynomial RECIPROCAL_FACTORIAL =
      new Polynomial(
          // On [-0.5, 0.5], with a relative error of 2^-27.9.
          new double[] {
            0x1.06eba8p-1, // x^0
            -0x1.514d3ep-3, // x^1
            -0x1.ae7f3ap-5, // x^2
            0x1.54eaacp-5, // x^3
            -0x1.9f5464p-8, // x^4
            -0x1.1b0f54p-9, // x^5
            0x1.1fc94cp-10, // x^6
            -0x1.2722f2p-13, // x^7
          },
          // On [-0.5, 0.5], with a relative error of 2^-54.2.
          new double[] {
            0x1.06eba8214db69p-1, // x^0
            -0x1.514d3d90584b3p-3, // x^1
            -0x1.ae7f941ca5088p-5, // x^2
            0x1.54ea68a3b3d1dp-5, // x^3
            -0x1.9f4a6bcd6b646p-8, // x^4
            -0x1.1ad8e56f7096ap-9, // x^5
            0x1.2179813ee0bf4p-10, // x^6
            -0x1.383d43dbad8eep-13, // x^7
            -0x1.b2567a0185dc8p-16, // x^8
            0x1.d1c736133d84cp-17, // x^9
            -0x1.1e794a127ccb2p-19, // x^10
            -0x1.0b887bc0359f7p-24, // x^11
            0x1.84af3cf190452p-24, // x^12
            -0x1.206f4c73327ep-26, // x^13
          });

  /** For x^x exp(-x) / gamma(1 + x) = P(t) / sqrt(x), with t = (x - 6) / (x + 6). */
  static final Polynomial POISSON_PEAK =
      new Polynomial(
          // On [-0.7143, 1], with a relative error of 2^-25.2.
          new double[] {
            0x1.92e32ep-2, // x^0
            0x1.6523e2p-7, // x^1
            -0x1.5e4966p-7, // x^2
            0x1.56694cp-7, // x^3
            -0x1.4c3984p-7, // x^4
            0x1.3ddbcep-7, // x^5
            -0x1.445c28p-7, // x^6
            0x1.6f0096p-7, // x^7
            -0x1.d9e642p-8, // x^8
            -0x1.a6f2ap-9, // x^9
            -0x1.30eb7p-7, // x^10
            0x1.6cec22p-5, // x^11
            -0x1.64bbc8p-6, // x^12
            -0x1.a3bbe2p-5, // x^13
            0x1.471ed4p-5, // x^14
            0x1.47dcb8p-5, // x^15
            -0x1.bf877cp-5, // x^16
            0x1.148de2p-6, // x^17
          },
          // On [-0.7143, 1], with a relative error of 2^-54.0.
          new double[] {
            0x1.92e32d4f5afb6p-2, // x^0
            0x1.6523e0f59bcb9p-7, // x^1
            -0x1.5e411ef298a95p-7, // x^2
            0x1.563d675c9c8e5p-7, // x^3
            -0x1.4d38a0190be15p-7, // x^4
            0x1.4358d642ade53p-7, // x^5
            -0x1.38c7fffd81c1dp-7, // x^6
            0x1.2db1b20a9f963p-7, // x^7
            -0x1.224116c85491p-7, // x^8
            0x1.169eb9dfc2c91p-7, // x^9
            -0x1.0aecbe6e74703p-7, // x^10
            0x1.fe9ff5ebf896dp-8, // x^11
            -0x1.e82cb019dbc2ep-8, // x^12
            0x1.d2237965aae58p-8, // x^13
            -0x1.b7c2a38ec6623p-8, // x^14
            0x1.9eec32a18b084p-8, // x^15
            -0x1.b4bf68e58f875p-8, // x^16
            0x1.cc78767b16481p-8, // x^17
            -0x1.534bff501f054p-9, // x^18
            -0x1.6d487cf4a0082p-9, // x^19
            -0x1.1acce4c25cf66p-6, // x^20
            0x1.7fbdc3c75b846p-5, // x^21
            0x1.bddd5bdca9363p-6, // x^22
            -0x1.44fdb00f11deep-3, // x^23
            -0x1.2e47fefb345a7p-5, // x^24
            0x1.e62437ec4a6c8p-2, // x^25
            -0x1.eca0e3243558dp-4, // x^26
            -0x1.f7b5cf1b7149p-1, // x^27
            0x1.489fa52d61373p-1, // x^28
            0x1.6ddd7605b0a44p+0, // x^29
            -0x1.97a888a66f924p+0, // x^30
            -0x1.367e3487268c8p+0, // x^31
            0x1.2faf6707e61d7p+1, // x^32
            0x1.96c199afd7775p-3, // x^33
            -0x1.141c00dd42d6p+1, // x^34
            0x1.9d684d5ab0073p-1, // x^35
            0x1.f884900970b76p-1, // x^36
            -0x1.b67956035f308p-1, // x^37
            -0x1.79fc2bf0a2363p-6, // x^38
            0x1.27eee62662a5p-2, // x^39
            -0x1.0e0bcff22da7ap-3, // x^40
            0x1.43fd2bd044d35p-6, // x^41
          });

  /** For sin(pi r) / pi = r + r^3 P(r^2). */
  static final Polynomial SIN_PI =
      new Polynomial(
          // On [0, 0.25], with a relative error of 2^-26.6.
          new double[] {
            -0x1.a51a5cp+0, // x^0
            0x1.9f9998p-1, // x^1
            -0x1.861168p-3, // x^2
            0x1.959ddp-6, // x^3
          },
          // On [0, 0.25], with a relative error of 2^-60.7.
          new double[] {
            -0x1.a51a6625307d3p+0, // x^0
            0x1.9f9cb402bc42ep-1, // x^1
            -0x1.86a8e4720a5fcp-3, // x^2
            0x1.ac6805ccb291cp-6, // x^3
            -0x1.338169a43f642p-9, // x^4
            0x1.3746a59014769p-13, // x^5
            -0x1.d3e7f70c05ecfp-18, // x^6
            0x1.0759ad913d62ep-22, // x^7
          });

  /** For i0(x) = 1 + x^2 P(x^2). */
  static final Polynomial I0 =
      new Polynomial(
          // On [0, 64], with a relative error of 2^-26.6.
          new double[] {
            0x1.000002p-2, // x^0
            0x1.ffffb2p-7, // x^1
            0x1.c71ff2p-12, // x^2
            0x1.c6f8fp-18, // x^3
            0x1.2401ep-24, // x^4
            0x1.fcf0cp-32, // x^5
            0x1.71660ep-39, // x^6
            0x1.a9879cp-48, // x^7
            0x1.05feb2p-54, // x^8
          },
          // On [0, 64], with a relative error of 2^-59.5.
          new double[] {
            0x1.0p-2, // x^0
            0x1.ffffffffffffcp-7, // x^1
            0x1.c71c71c71c7bbp-12, // x^2
            0x1.c71c71c71b458p-18, // x^3
            0x1.23456789be8cfp-24, // x^4
            0x1.02e85c072d88dp-31, // x^5
            0x1.522a441a5092ep-39, // x^6
            0x1.522a41845f948p-47, // x^7
            0x1.0b315088b7bb2p-55, // x^8
            0x1.55ff79d3aecebp-64, // x^9
            0x1.69e481fe8a45cp-73, // x^10
            0x1.40b047db2cd56p-82, // x^11
            0x1.f24a875e2277ep-92, // x^12
            0x1.11697dfe06565p-101, // x^13
            0x1.1bb6020e8d55cp-110, // x^14
          });

  /** For i0e(x) = P(1/x - 1/16) / sqrt(x). */
  static final Polynomial I0_TAIL =
      new Polynomial(
          // On [-0.0625, 0.0625], with a relative error of 2^-25.2.
          new double[] {
            0x1.9bd428p-2, // x^0
            0x1.b8796cp-5, // x^1
            0x1.1db1eep-5, // x^2
            0x1.751c94p-5, // x^3
            0x1.a62a1cp-4, // x^4
            0x1.81876p-2, // x^5
          },
          // On [-0.0625, 0.0625], with a relative error of 2^-53.8.
          new double[] {
            0x1.9bd428ad249a5p-2, // x^0
            0x1.b87969bb93be1p-5, // x^1
            0x1.1daa72b5ad8bdp-5, // x^2
            0x1.75e5ee6f94166p-5, // x^3
            0x1.8e513ec4c080ap-4, // x^4
            0x1.3f49ad52a7ab4p-2, // x^5
            0x1.7d0aa455b2deap+0, // x^6
            0x1.51cd15b754b39p+3, // x^7
            0x1.72cae14b98f48p+6, // x^8
            0x1.039fe95cb8ac5p+9, // x^9
            -0x1.dbcb7a0fd336cp+12, // x^10
            -0x1.cc7cd63206d0dp+17, // x^11
            -0x1.4c035684d2ca9p+20, // x^12
            0x1.01b12a15f64b8p+25, // x^13
            0x1.a969167078f69p+28, // x^14
            -0x1.cd39fd65d9a11p+31, // x^15
            -0x1.1d2cd22ee964dp+36, // x^16
            0x1.61b6f29c403abp+38, // x^17
            0x1.03f99bac62445p+43, // x^18
            -0x1.8f94a580d73f9p+44, // x^19
            -0x1.28723969fca92p+49, // x^20
            0x1.cdbf98e9c02cep+49, // x^21
            0x1.3bd529d9d4d1dp+54, // x^22
          });
}
