package dev.fuselage.script.internal.numpy;

import java.util.Arrays;
import java.util.List;

/**
 * The attributes that the modules and classes of NumPy and SciPy have, which tell an unsupported
 * one from a wrong one. record_names.py writes the table.
 */
public final class NumPyNames {
  /** An owner and a colon, then its names on indented lines. */
  private static final String TABLE =
      """
      numpy:
        False_ ScalarType True_ abs absolute acos acosh add all allclose amax amin angle any append
        apply_along_axis apply_over_axes arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh
        argmax argmin argpartition argsort argwhere around array array2string array_equal
        array_equiv array_repr array_split array_str asanyarray asarray asarray_chkfinite
        ascontiguousarray asfortranarray asin asinh asmatrix astype atan atan2 atanh atleast_1d
        atleast_2d atleast_3d average bartlett base_repr binary_repr bincount bitwise_and
        bitwise_count bitwise_invert bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift
        bitwise_xor blackman block bmat bool bool_ broadcast broadcast_arrays broadcast_shapes
        broadcast_to busday_count busday_offset busdaycalendar byte bytes_ c_ can_cast cbrt cdouble
        ceil char character choose clip clongdouble column_stack common_type complex128 complex256
        complex64 complexfloating compress concat concatenate conj conjugate convolve copy copysign
        copyto core corrcoef correlate cos cosh count_nonzero cov cross csingle ctypeslib cumprod
        cumsum cumulative_prod cumulative_sum datetime64 datetime_as_string datetime_data deg2rad
        degrees delete diag diag_indices diag_indices_from diagflat diagonal diff digitize divide
        divmod dot double dsplit dstack dtype dtypes e ediff1d einsum einsum_path emath empty
        empty_like equal errstate euler_gamma exceptions exp exp2 expand_dims expm1 extract eye f2py
        fabs fft fill_diagonal finfo fix flatiter flatnonzero flexible flip fliplr flipud float128
        float16 float32 float64 float_power floating floor floor_divide fmax fmin fmod
        format_float_positional format_float_scientific frexp from_dlpack frombuffer fromfile
        fromfunction fromiter frompyfunc fromregex fromstring full full_like gcd generic genfromtxt
        geomspace get_include get_printoptions getbufsize geterr geterrcall gradient greater
        greater_equal half hamming hanning heaviside histogram histogram2d histogram_bin_edges
        histogramdd hsplit hstack hypot i0 identity iinfo imag index_exp indices inexact inf info
        inner insert int16 int32 int64 int8 int_ intc integer interp intersect1d intp invert
        is_busday isclose iscomplex iscomplexobj isdtype isfinite isfortran isin isinf isnan isnat
        isneginf isposinf isreal isrealobj isscalar issubdtype iterable ix_ kaiser kron lcm ldexp
        left_shift less less_equal lexsort lib linalg linspace little_endian load loadtxt log log10
        log1p log2 logaddexp logaddexp2 logical_and logical_not logical_or logical_xor logspace long
        longdouble longlong ma mask_indices matmul matrix matrix_transpose matvec max maximum
        may_share_memory mean median memmap meshgrid mgrid min min_scalar_type minimum mintypecode
        mod modf moveaxis multiply nan nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax
        nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd nansum nanvar ndarray
        ndenumerate ndim ndindex nditer negative nested_iters newaxis nextafter nonzero not_equal
        number object_ ogrid ones ones_like outer packbits pad partition percentile permute_dims pi
        piecewise place poly poly1d polyadd polyder polydiv polyfit polyint polymul polynomial
        polysub polyval positive pow power printoptions prod promote_types ptp put put_along_axis
        putmask quantile r_ rad2deg radians random ravel ravel_multi_index real real_if_close rec
        recarray reciprocal record remainder repeat require reshape resize result_type right_shift
        rint roll rollaxis roots rot90 round s_ save savetxt savez savez_compressed sctypeDict
        searchsorted select set_printoptions setbufsize setdiff1d seterr seterrcall setxor1d shape
        shares_memory short show_config show_runtime sign signbit signedinteger sin sinc single sinh
        size sort sort_complex spacing split sqrt square squeeze stack std str_ strings subtract sum
        swapaxes take take_along_axis tan tanh tensordot test testing tile timedelta64 trace
        transpose trapezoid tri tril tril_indices tril_indices_from trim_zeros triu triu_indices
        triu_indices_from true_divide trunc typecodes typename typing ubyte ufunc uint uint16 uint32
        uint64 uint8 uintc uintp ulong ulonglong union1d unique unique_all unique_counts
        unique_inverse unique_values unpackbits unravel_index unsignedinteger unstack unwrap ushort
        vander var vdot vecdot vecmat vectorize void vsplit vstack where zeros zeros_like
      numpy.linalg:
        LinAlgError cholesky cond cross det diagonal eig eigh eigvals eigvalsh inv lstsq matmul
        matrix_norm matrix_power matrix_rank matrix_transpose multi_dot norm outer pinv qr slogdet
        solve svd svdvals tensordot tensorinv tensorsolve test trace vecdot vector_norm
      numpy.random:
        BitGenerator Generator MT19937 PCG64 PCG64DXSM Philox RandomState SFC64 SeedSequence beta
        binomial bit_generator bytes chisquare choice default_rng dirichlet exponential f gamma
        geometric get_bit_generator get_state gumbel hypergeometric laplace logistic lognormal
        logseries mtrand multinomial multivariate_normal negative_binomial noncentral_chisquare
        noncentral_f normal pareto permutation poisson power rand randint randn random
        random_integers random_sample ranf rayleigh sample seed set_bit_generator set_state shuffle
        standard_cauchy standard_exponential standard_gamma standard_normal standard_t test
        triangular uniform vonmises wald weibull zipf
      numpy.fft:
        fft fft2 fftfreq fftn fftshift hfft ifft ifft2 ifftn ifftshift ihfft irfft irfft2 irfftn
        rfft rfft2 rfftfreq rfftn test
      numpy.testing:
        BLAS_SUPPORTS_FPE HAS_LAPACK64 HAS_REFCOUNT IS_64BIT IS_EDITABLE IS_INSTALLED IS_MUSL
        IS_PYPY IS_PYSTON IS_WASM IgnoreException KnownFailureException NOGIL_BUILD NUMPY_ROOT
        SkipTest TestCase assert_ assert_allclose assert_almost_equal assert_approx_equal
        assert_array_almost_equal assert_array_almost_equal_nulp assert_array_compare
        assert_array_equal assert_array_less assert_array_max_ulp assert_equal assert_no_gc_cycles
        assert_no_warnings assert_raises assert_raises_regex assert_string_equal assert_warns
        break_cycles build_err_msg check_support_sve clear_and_catch_warnings decorate_methods
        extbuild jiffies measure memusage overrides print_assert_equal run_threaded rundocs
        runstring suppress_warnings tempdir temppath test verbose
      numpy.exceptions:
        AxisError ComplexWarning DTypePromotionError ModuleDeprecationWarning RankWarning
        TooHardError VisibleDeprecationWarning
      numpy.lib:
        Arrayterator NumpyVersion add_docstring add_newdoc array_utils format introspect mixins
        npyio scimath stride_tricks test tracemalloc_domain
      numpy.lib.stride_tricks:
        as_strided sliding_window_view
      scipy:
        LowLevelCallable cluster constants datasets differentiate fft fftpack integrate interpolate
        io linalg ndimage optimize show_config signal sparse spatial special stats test
      scipy.fft:
        dct dctn dst dstn fft fft2 fftfreq fftn fftshift fht fhtoffset get_workers hfft hfft2 hfftn
        idct idctn idst idstn ifft ifft2 ifftn ifftshift ifht ihfft ihfft2 ihfftn irfft irfft2
        irfftn next_fast_len prev_fast_len register_backend rfft rfft2 rfftfreq rfftn set_backend
        set_global_backend set_workers skip_backend test
      scipy.linalg:
        LinAlgError LinAlgWarning bandwidth basic blas block_diag cdf2rdf cho_factor cho_solve
        cho_solve_banded cholesky cholesky_banded circulant clarkson_woodruff_transform companion
        convolution_matrix coshm cosm cossin cython_blas cython_lapack decomp decomp_cholesky
        decomp_lu decomp_qr decomp_schur decomp_svd det dft diagsvd eig eig_banded eigh
        eigh_tridiagonal eigvals eigvals_banded eigvalsh eigvalsh_tridiagonal expm expm_cond
        expm_frechet fiedler fiedler_companion find_best_blas_type fractional_matrix_power funm
        get_blas_funcs get_lapack_funcs hadamard hankel helmert hessenberg hilbert interpolative inv
        invhilbert invpascal ishermitian issymmetric khatri_rao lapack ldl leslie logm lstsq lu
        lu_factor lu_solve matfuncs matmul_toeplitz matrix_balance misc norm null_space ordqz orth
        orthogonal_procrustes pascal pinv pinvh polar qr qr_delete qr_insert qr_multiply qr_update
        qz rq rsf2csf schur signm sinhm sinm solve solve_banded solve_circulant solve_continuous_are
        solve_continuous_lyapunov solve_discrete_are solve_discrete_lyapunov solve_lyapunov
        solve_sylvester solve_toeplitz solve_triangular solveh_banded special_matrices sqrtm
        subspace_angles svd svdvals tanhm tanm test toeplitz
      scipy.signal:
        BadCoefficients CZT ShortTimeFFT StateSpace TransferFunction ZerosPolesGain ZoomFFT
        abcd_normalize argrelextrema argrelmax argrelmin band_stop_obj bessel besselap bilinear
        bilinear_zpk bode bsplines buttap butter buttord cheb1ap cheb1ord cheb2ap cheb2ord cheby1
        cheby2 check_COLA check_NOLA chirp choose_conv_method closest_STFT_dual_window coherence
        cont2discrete convolve convolve2d correlate correlate2d correlation_lags csd cspline1d
        cspline1d_eval cspline2d czt czt_points dbode decimate deconvolve detrend dfreqresp dimpulse
        dlsim dlti dstep ellip ellipap ellipord envelope fftconvolve filter_design filtfilt
        find_peaks find_peaks_cwt findfreqs fir_filter_design firls firwin firwin2 firwin_2d
        freqresp freqs freqs_zpk freqz freqz_sos freqz_zpk gammatone gauss_spline gausspulse
        get_window group_delay hilbert hilbert2 iircomb iirdesign iirfilter iirnotch iirpeak impulse
        invres invresz istft kaiser_atten kaiser_beta kaiserord lfilter lfilter_zi lfiltic
        lombscargle lp2bp lp2bp_zpk lp2bs lp2bs_zpk lp2hp lp2hp_zpk lp2lp lp2lp_zpk lsim lti
        lti_conversion ltisys max_len_seq medfilt medfilt2d minimum_phase normalize oaconvolve
        order_filter peak_prominences peak_widths periodogram place_poles qspline1d qspline1d_eval
        qspline2d remez resample resample_poly residue residuez savgol_coeffs savgol_filter sawtooth
        sepfir2d signaltools sos2tf sos2zpk sosfilt sosfilt_zi sosfiltfilt sosfreqz spectral
        spectrogram spline spline_filter square ss2tf ss2zpk step stft sweep_poly symiirorder1
        symiirorder2 test tf2sos tf2ss tf2zpk unique_roots unit_impulse upfirdn vectorstrength
        waveforms wavelets welch whittaker_henderson wiener windows zoom_fft zpk2sos zpk2ss zpk2tf
      scipy.special:
        SpecialFunctionError SpecialFunctionWarning add_newdocs agm ai_zeros airy airye
        assoc_laguerre assoc_legendre_p assoc_legendre_p_all basic bdtr bdtrc bdtri bdtrik bdtrin
        bei bei_zeros beip beip_zeros ber ber_zeros bernoulli berp berp_zeros besselpoly beta
        betainc betaincc betainccinv betaincinv betaln bi_zeros binom boxcox boxcox1p btdtria
        btdtrib c_roots cbrt cg_roots chdtr chdtrc chdtri chdtriv chebyc chebys chebyt chebyu chndtr
        chndtridf chndtrinc chndtrix comb cosdg cosm1 cotdg cython_special dawsn digamma diric
        ellip_harm ellip_harm_2 ellip_normal ellipe ellipeinc ellipj ellipk ellipkinc ellipkm1
        elliprc elliprd elliprf elliprg elliprj entr erf erf_zeros erfc erfcinv erfcx erfi erfinv
        errstate euler eval_chebyc eval_chebys eval_chebyt eval_chebyu eval_gegenbauer
        eval_genlaguerre eval_hermite eval_hermitenorm eval_jacobi eval_laguerre eval_legendre
        eval_sh_chebyt eval_sh_chebyu eval_sh_jacobi eval_sh_legendre exp1 exp10 exp2 expi expit
        expm1 expn exprel factorial factorial2 factorialk fdtr fdtrc fdtri fdtridfd fresnel
        fresnel_zeros fresnelc_zeros fresnels_zeros gamma gammainc gammaincc gammainccinv
        gammaincinv gammaln gammasgn gdtr gdtrc gdtria gdtrib gdtrix gegenbauer genlaguerre geterr
        h1vp h2vp h_roots hankel1 hankel1e hankel2 hankel2e he_roots hermite hermitenorm huber
        hyp0f1 hyp1f1 hyp2f1 hyperu i0 i0e i1 i1e inv_boxcox inv_boxcox1p it2i0k0 it2j0y0 it2struve0
        itairy iti0k0 itj0y0 itmodstruve0 itstruve0 iv ive ivp j0 j1 j_roots jacobi jn jn_zeros
        jnjnp_zeros jnp_zeros jnyn_zeros js_roots jv jve jvp k0 k0e k1 k1e kei kei_zeros keip
        keip_zeros kelvin kelvin_zeros ker ker_zeros kerp kerp_zeros kl_div kn kolmogi kolmogorov kv
        kve kvp l_roots la_roots laguerre lambertw legendre legendre_p legendre_p_all lmbda log1p
        log_expit log_ndtr log_softmax log_wright_bessel loggamma logit logsumexp lpmv lqmn lqn
        mathieu_a mathieu_b mathieu_cem mathieu_even_coef mathieu_modcem1 mathieu_modcem2
        mathieu_modsem1 mathieu_modsem2 mathieu_odd_coef mathieu_sem modfresnelm modfresnelp
        modstruve multigammaln nbdtr nbdtrc nbdtri nbdtrik nbdtrin ncfdtr ncfdtri ncfdtridfd
        ncfdtridfn ncfdtrinc nctdtr nctdtridf nctdtrinc nctdtrit ndtr ndtri ndtri_exp nrdtrimn
        nrdtrisd obl_ang1 obl_ang1_cv obl_cv obl_cv_seq obl_rad1 obl_rad1_cv obl_rad2 obl_rad2_cv
        orthogonal owens_t p_roots pbdn_seq pbdv pbdv_seq pbvv pbvv_seq pbwa pdtr pdtrc pdtri pdtrik
        perm poch polygamma powm1 pro_ang1 pro_ang1_cv pro_cv pro_cv_seq pro_rad1 pro_rad1_cv
        pro_rad2 pro_rad2_cv ps_roots pseudo_huber psi radian rel_entr rgamma riccati_jn riccati_yn
        roots_chebyc roots_chebys roots_chebyt roots_chebyu roots_gegenbauer roots_genlaguerre
        roots_hermite roots_hermitenorm roots_jacobi roots_laguerre roots_legendre roots_sh_chebyt
        roots_sh_chebyu roots_sh_jacobi roots_sh_legendre round s_roots seterr sf_error sh_chebyt
        sh_chebyu sh_jacobi sh_legendre shichi sici sinc sindg smirnov smirnovi softmax softplus
        specfun spence spfun_stats sph_harm_y sph_harm_y_all sph_legendre_p sph_legendre_p_all
        spherical_in spherical_jn spherical_kn spherical_yn stdtr stdtridf stdtrit stirling2 struve
        t_roots tandg test tklmbda ts_roots u_roots us_roots voigt_profile wofz wright_bessel
        wrightomega xlog1py xlogy y0 y0_zeros y1 y1_zeros y1p_zeros yn yn_zeros ynp_zeros yv yve yvp
        zeta zetac
      ndarray:
        T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj
        conjugate copy ctypes cumprod cumsum data device diagonal dot dtype dump dumps fill flags
        flat flatten getfield imag item itemsize mT max mean min nbytes ndim nonzero partition prod
        put ravel real repeat reshape resize round searchsorted setfield setflags shape size sort
        squeeze std strides sum swapaxes take to_device tobytes tofile tolist trace transpose var
        view
      generic:
        T all any argmax argmin argsort as_integer_ratio astype base bit_count byteswap choose clip
        compress conj conjugate copy cumprod cumsum data denominator device diagonal dtype dump
        dumps fill flags flat flatten fromhex getfield hex imag is_integer item itemsize max mean
        min nbytes ndim nonzero numerator prod put ravel real repeat reshape resize round
        searchsorted setfield setflags shape size sort squeeze std strides sum swapaxes take
        to_device tobytes tofile tolist trace transpose var view
      dtype:
        alignment base byteorder char descr fields flags hasobject isalignedstruct isbuiltin
        isnative itemsize kind metadata name names ndim newbyteorder num shape str subdtype type
      ufunc:
        accumulate at identity nargs nin nout ntypes outer reduce reduceat resolve_dtypes signature
        types
      flatiter:
        base coords copy index
      Generator:
        beta binomial bit_generator bytes chisquare choice dirichlet exponential f gamma geometric
        gumbel hypergeometric integers laplace logistic lognormal logseries multinomial
        multivariate_hypergeometric multivariate_normal negative_binomial noncentral_chisquare
        noncentral_f normal pareto permutation permuted poisson power random rayleigh shuffle spawn
        standard_cauchy standard_exponential standard_gamma standard_normal standard_t triangular
        uniform vonmises wald weibull zipf
      NpzFile:
        close fid get items keys values zip
      modules:
        PIL abc aifc antigravity argparse array ast asyncio atexit audioop base64 bdb binascii
        bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
        collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg
        crypt csv ctypes cupy curses cv2 dask dataclasses datetime dbm decimal difflib dis doctest
        email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions
        ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip h5py hashlib
        heapq hmac html http idlelib imaplib imghdr importlib inspect io ipaddress itertools jax
        json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math matplotlib
        mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath
        nturl2path numba numbers opcode operator optparse os ossaudiodev pandas pathlib pdb pickle
        pickletools pipes pkgutil platform plistlib polars poplib posix posixpath pprint profile
        pstats pty pwd py_compile pyarrow pyclbr pydoc pydoc_data pyexpat pytest queue quopri random
        re readline reprlib resource rlcompleter runpy sched seaborn secrets select selectors shelve
        shlex shutil signal site sklearn smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
        sre_constants sre_parse ssl stat statistics statsmodels string stringprep struct subprocess
        sunau sympy symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile tensorflow
        termios textwrap this threading time timeit tkinter token tokenize tomllib torch tqdm trace
        traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid
        venv warnings wave weakref webbrowser winreg winsound wsgiref xarray xdrlib xml xmlrpc
        zipapp zipfile zipimport zlib zoneinfo
      """;

  private NumPyNames() {}

  /** Whether the module is of Python's library, or is a package that array code often imports. */
  public static boolean isWellKnownModule(String name) {
    return of("modules").contains(name);
  }

  static boolean has(String owner, String name) {
    return of(owner).contains(name) || name.startsWith("__");
  }

  /** This is seldom asked, so the table is searched as it is. */
  static List<String> of(String owner) {
    return TABLE
        .lines()
        .dropWhile(line -> !line.equals(owner + ":"))
        .skip(1)
        .takeWhile(line -> line.startsWith(" "))
        .flatMap(line -> Arrays.stream(line.strip().split(" ")))
        .toList();
  }
}
