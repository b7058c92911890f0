"""Sums one column of a Feather or Parquet file beside pyarrow: as a whole command, and again in a warm process."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

ROWS, COMMANDS, CALLS = 1_000_000, 7, 200
COLUMN = "price"


def write(folder: Path) -> list[Path]:
    """The column that is read shrinks under every codec. One that did not would only be copied."""
    random = np.random.default_rng(1)
    table = pa.table({
        "id": np.arange(ROWS),
        "key": random.integers(0, 10**6, ROWS),
        "a": random.random(ROWS),
        "b": random.normal(size=ROWS),
        COLUMN: (100 * random.random(ROWS)).round(2),
        "c": random.random(ROWS),
    })
    files = []
    for codec in None, "lz4", "zstd":
        files.append(folder / f"{codec or 'plain'}.feather")
        with pa.ipc.new_file(files[-1], table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
            writer.write_table(table, max_chunksize=65_536)  # as write_feather does
    files.append(folder / "snappy.parquet")
    pq.write_table(table, files[-1])
    return files


def in_pyarrow(file: Path) -> tuple[str, str]:
    module = "pyarrow.parquet" if file.suffix == ".parquet" else "pyarrow.feather"
    return f"import {module} as reader", f"reader.read_table({str(file)!r}, columns=[{COLUMN!r}])[0].to_numpy().sum()"


def command_ms(*command: str) -> tuple[float, float]:
    start = time.perf_counter()
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return 1e3 * (time.perf_counter() - start), float(printed)


def warm_pyarrow_ms(file: Path) -> float:
    setup, call = in_pyarrow(file)
    code = f"import statistics, timeit; print(1e3 * statistics.median(timeit.repeat({call!r}, {setup!r}, number=1, repeat={CALLS})[{CALLS // 2}:]))"
    return command_ms(sys.executable, "-Wignore", "-c", code)[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = write(Path(folder))
        command_ms("./fuselage", "eval", "1")  # builds
        ours, theirs = {file: [] for file in files}, {file: [] for file in files}
        for _ in range(COMMANDS):
            for file in files:
                took, total = command_ms("./fuselage", "eval", f"t[{COLUMN!r}].sum()", f"t={file}")
                peer_took, peer_total = command_ms(sys.executable, "-Wignore", "-c", "{}; print({})".format(*in_pyarrow(file)))
                np.testing.assert_allclose(total, peer_total, rtol=1e-12)
                ours[file].append(took)
                theirs[file].append(peer_took)
        print(f"{'ms':16}{'MB':>6}{'command':>10}{'over plain':>12}{'pyarrow':>10}{'warm':>8}{'pyarrow':>10}")
        for file in files:
            median = statistics.median(ours[file])
            warm = command_ms("./fuselage", "java", "bench/Columns.java", str(file), COLUMN, str(CALLS))[1]
            print(
                f"{file.name:16}{file.stat().st_size / 1e6:6.0f}{median:10.0f}{median / statistics.median(ours[files[0]]):12.2f}"
                f"{statistics.median(theirs[file]):10.0f}{warm:8.1f}{warm_pyarrow_ms(file):10.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
