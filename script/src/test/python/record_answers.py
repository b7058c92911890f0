"""Records what Python and NumPy answer to each program under resources/answers, in place.

A program starts with ">>> " and goes on with "... ". Its answer follows after "= ": what it
printed and the repr of its last expression, or the class of its exception. A line that starts with
"$ " runs before every program of its file. To add a program, write it with no answer, and run:

    python record_answers.py [FILE]...

JAX answers the programs that import fuselage, with jax.numpy in NumPy's place.
"""

import ast
import builtins
import contextlib
import io
import re
import sys
import tempfile
import types
import warnings
from pathlib import Path

ANSWERS = Path(__file__).resolve().parent.parent / "resources" / "answers"


def in_jax(source: str) -> str:
    """Makes a module named fuselage of JAX's functions, and gives the program that uses its arrays."""
    import jax

    jax.config.update("jax_enable_x64", True)
    module = types.ModuleType("fuselage")
    vars(module).update({name: value for part in (jax.lax, jax) for name, value in vars(part).items() if name[0] != "_"})
    sys.modules["fuselage"] = module
    return source.replace("import numpy as np", "import jax.numpy as np")


def run(source: str) -> None:
    """Runs a program, and prints the value of its last statement if that is an expression."""
    scope: dict[str, object] = {"__name__": "__main__"}
    source = in_jax(source) if "fuselage" in source else source
    module = ast.parse(source)
    last = module.body[-1]
    if not isinstance(last, ast.Expr):
        exec(source, scope)
        return
    exec(compile(ast.Module(module.body[:-1], []), "program", "exec"), scope)
    value = eval(compile(ast.Expression(last.value), "program", "eval"), scope)
    if value is not None:
        print(repr(value))


def answer(source: str) -> str:
    printed = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
                run(source)
        except Exception as error:
            names = (kind.__name__ for kind in type(error).__mro__)
            return next(name for name in names if hasattr(builtins, name) or name == "LinAlgError")
    return re.sub(r"\n\s*", " ", printed.getvalue()).strip()


def record(path: Path) -> None:
    lines = [line for line in path.read_text().splitlines() if not line.startswith("= ")]
    setup = [line[2:] for line in lines if line.startswith("$ ")]
    recorded: list[str] = []
    program: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""]):
        recorded.append(line)
        if line.startswith((">>> ", "... ")):
            program.append(line[4:])
            if not following.startswith("... "):
                recorded.append("= " + answer("\n".join(setup + program)))
                program.clear()
    path.write_text("\n".join(recorded) + "\n")


if __name__ == "__main__":
    for file in [Path(name) for name in sys.argv[1:]] or sorted(ANSWERS.glob("*.txt")):
        record(file)
