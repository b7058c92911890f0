"""Runs the same programs in NumPy and in ./fuselage, and compares dtype, shape, values and errors."""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from random import Random
from typing import NoReturn

import edges
import families
import numerics
import numpy as np
from families import Case

GROUPS = families.GROUPS | edges.GROUPS | numerics.GROUPS
ERRORS = (np.linalg.LinAlgError, IndexError, ValueError, TypeError, OverflowError, ZeroDivisionError, AttributeError)
LAUNCHER = Path(__file__).resolve().parents[2] / "fuselage"
BATCH = 500
BATCH_SECONDS = 900


def in_numpy(case: Case) -> np.ndarray | Exception:
    if case.want is not None:
        return case.want
    scope: dict[str, object] = {"np": np}
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            exec(case.source, scope)
        except ERRORS as error:
            return error
    result = np.asarray(scope["result"])
    return result.astype(result.dtype.newbyteorder("="))


def difference(got: np.ndarray, want: np.ndarray, case: Case) -> str | None:
    if got.dtype != want.dtype or got.shape != want.shape:
        return f"got {got.dtype}{got.shape}, want {want.dtype}{want.shape}"
    if want.dtype.names:
        return next(filter(None, (difference(got[f], want[f], case) for f in want.dtype.names)), None)
    with np.errstate(all="ignore"):
        same = (got == want) | case.any_values
        if want.dtype.kind in "fc":
            if case.ulps:
                same |= np.isfinite(want) & (np.abs(got - want) <= case.ulps * np.spacing(np.abs(want)))
            if case.tolerance:
                same |= np.abs(got - want) <= case.tolerance * np.abs(want[np.isfinite(want)]).max(initial=1e-3)
            elif case.zero_sign and want.dtype.kind == "f":
                same &= (want != 0) | (got != 0) | (np.signbit(got) == np.signbit(want))
            same |= np.isnan(got) & np.isnan(want)
    if same.all():
        return None
    at = int(np.flatnonzero(~same)[0])
    return f"element {at}: got {got.flat[at]!r}, want {want.flat[at]!r} ({(~same).sum()} differ)"


def verdict(case: Case, script: Path, complaint: str | None) -> str | None:
    if case.may_refuse and complaint and re.search(f": NotImplementedError: .*({case.may_refuse})", complaint):
        return None
    want, answer = in_numpy(case), script.with_suffix(".npy")
    if isinstance(want, Exception):
        kinds = [kind.__name__ for kind in ERRORS if isinstance(want, kind)]
        raised = complaint and any(f": {kind}:" in complaint for kind in kinds)
        return None if raised and not answer.exists() else f"want {kinds[0]} ({want}), got {complaint or 'no error'}"
    if not answer.exists():
        return complaint or "no result and no message"
    try:
        return difference(np.load(answer), want, case)
    except (ValueError, EOFError) as error:
        return f"NumPy cannot read the result: {error}"


def check(cases: dict[str, Case], command: list[str], device: str = "cpu", shown: int = 12) -> bool:
    """Prints the first failures and a count. Failing programs stay in a temporary folder."""
    folder = Path(tempfile.mkdtemp(prefix="numpy-check-"))
    for name, case in cases.items():
        (folder / f"{name}.py").write_text(f"import numpy as np\n{case.source}\nnp.save('{name}.npy', result)\n")
    names = list(cases)
    complaints: dict[str, str] = {}
    for start in range(0, len(names), BATCH):
        scripts = [f"{name}.py" for name in names[start : start + BATCH]]
        run = [*command, "run", "--device", device, "--keep-going", *scripts]
        stderr = subprocess.run(run, cwd=folder, capture_output=True, text=True, timeout=BATCH_SECONDS).stderr
        complaints |= {m[1]: m[0] for m in re.finditer(r"^([\w-]+)\.py:\d+.*", stderr, re.MULTILINE)}
    failed: Counter[str] = Counter()
    for name, case in cases.items():
        script = folder / f"{name}.py"
        if problem := verdict(case, script, complaints.get(name)):
            failed[name.split("-")[0]] += 1
            if failed.total() <= shown:
                print(f"{script}: {problem}")
        else:
            script.unlink()
            script.with_suffix(".npy").unlink(missing_ok=True)
    print(f"{len(cases) - failed.total()} of {len(cases)} agree with NumPy", dict(failed) or "")
    if not failed:
        folder.rmdir()
    return not failed


def product(command: str) -> list[str]:
    first, *rest = shlex.split(command)
    if not Path(first).exists():
        sys.exit(f"no {first} here")
    return [str(Path(first).absolute()), *rest]


def options(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that all the checks share."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--command", type=product, default=shlex.quote(str(LAUNCHER)), help="what stands for ./fuselage")
    return parser


def check_and_exit(cases: dict[str, Case], args: argparse.Namespace) -> NoReturn:
    sys.exit(not check(cases, args.command, args.device))


def main() -> None:
    by_name = {f.__name__: [f] for group in GROUPS.values() for f in group} | GROUPS
    parser = options(__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=" ".join(by_name))
    parser.add_argument("--seed", default="0")
    parser.add_argument("--count", type=int, default=150, help="programs per family")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in by_name]:
        parser.error(f"there is no group or family {unknown[0]}")
    chosen = [f for name in args.names or GROUPS for f in by_name[name]]
    cases = {f"{f.__name__}-{i}": f(Random(f"{args.seed} {f.__name__} {i}")) for f in chosen for i in range(args.count)}
    check_and_exit(cases, args)


if __name__ == "__main__":
    main()
