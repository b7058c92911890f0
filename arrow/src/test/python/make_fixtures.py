"""Writes the Arrow files that the tests read. It needs pyarrow, Polars and NumPy."""

import warnings
from decimal import Decimal
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.feather as feather

FOLDER = Path(__file__).absolute().parent.parent / "resources"
WORDS = ["wren", None, "", "a name too long to lie inside its view, é😀"]


def write(name, batches, new=pa.ipc.new_file, **options):
    with new(FOLDER / name, batches[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for batch in batches:
            writer.write_batch(batch)


def coded(indices, entries, width=pa.int8()):
    return pa.DictionaryArray.from_arrays(pa.array(indices, width), entries)


def tensors(**description):
    flat = pa.FixedSizeListArray.from_arrays(pa.array(np.arange(4 * 24, dtype=np.int16)), 24)
    return pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.int16(), (2, 3, 4), **description), flat)


def types():
    """The columns that have no array form come first, so that reading any other must pass them."""
    columns = {
        "struct": [{"a": 1, "b": ["x"]}] * 4,
        "map": pa.array([[("k", 1)]] * 4, pa.map_(pa.string(), pa.int8())),
        "dense": pa.UnionArray.from_dense(pa.array([0] * 4, pa.int8()), pa.array(range(4), pa.int32()), [pa.array(range(4))]),
        "sparse": pa.UnionArray.from_sparse(pa.array([0] * 4, pa.int8()), [pa.array(range(4))]),
        "runs": pa.RunEndEncodedArray.from_arrays([4], [7]),
        "bytes": pa.array([b"more than twelve bytes"] * 4, pa.binary_view()),
        "list view": pa.array([[1]] * 4, pa.list_view(pa.int8())),
        "duration": pa.array(range(4), pa.duration("s")),
        "ragged": [[1], [2], [3, 4], [5, 6]],
        "texts": [["a"]] * 4,
        "utf8": WORDS,
        "large": pa.array(WORDS, pa.large_string()),
        "view": pa.array(WORDS, pa.string_view()),
        "coded": coded([3, None, 2, 0], WORDS[::-1], pa.uint64()),
        "coded numbers": coded([1, 0, 0, 1], [10, 20, None], pa.uint8()),
        "coded dates": coded([0, None, 1, 0], pa.array([3, None], pa.date32()), pa.int16()),
        "date32": pa.array([-1, None, 0, 19782], pa.date32()),
        "date64": pa.array([-86_400_000, None, 0, 19782 * 86_400_000], pa.date64()),
        "nulls": pa.nulls(4),
        "flags": [True, False, None, True],
        "ids": [2**53 + 1, None, 3, 4],
        "small": pa.array([255, 1, None, 2], pa.uint8()),
        "price": pa.array([Decimal("0.1"), None, Decimal("-12345.67"), 0], pa.decimal128(9, 2)),
        "count": pa.array([2**53 + 1, -1, 0, 5], pa.decimal256(40, 0)),
        "pairs": pa.array([None, None, [1, 2], [3, None]], pa.large_list(pa.float32())),
        "tensor": tensors(),
        "permuted": tensors(permutation=[2, 0, 1], dim_names=["shape", "b", "c"]),
    }
    for unit in "s", "ms", "us", "ns":
        columns[unit] = pa.array([-1, None, 0, 1_500], pa.timestamp(unit))
        columns[f"{unit} zoned"] = pa.array([-1, None, 0, 1_500], pa.timestamp(unit, "Asia/Tokyo"))
    batches = pa.table(columns).to_batches(2)
    write("types.arrow", batches)
    write("types-stream.arrow", batches, pa.ipc.new_stream, compression="zstd")
    write("types-0.14.arrow", batches, pa.ipc.new_stream, use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)


def dictionaries():
    def batch(indices, entries):
        return pa.record_batch({"other": coded([0] * len(indices), ["z"]), "bird": coded(indices, entries)})

    growing = [batch([1, 0], ["wren", "owl"]), batch([2, None, 0], ["wren", "owl", "tit"])]
    write("deltas.arrow", growing, emit_dictionary_deltas=True, compression="lz4")
    write("replaced.arrows", [*growing, batch([0, 1], ["jay", "owl"])], pa.ipc.new_stream, emit_dictionary_deltas=True)


def compressed():
    """A buffer spans several LZ4 blocks, which copy from one another, and one of which is stored."""
    cycle = (np.arange(40_000) % 1009).astype(np.float64)
    noise = np.concatenate([np.random.default_rng(1).integers(0, 2**16, 32_768), np.zeros(7_232)]).astype(np.uint16)
    noise[32_768:] = noise[1_000:8_232]
    table = pa.table({"cycle": cycle, "noise": noise})
    feather.write_feather(table, FOLDER / "lz4.feather")
    feather.write_feather(table.select(["cycle"]), FOLDER / "zstd.feather", compression="zstd")
    frame = pl.DataFrame({"cycle": cycle, "word": pl.Series(WORDS * 10_000, dtype=pl.Categorical)})
    frame.write_ipc(FOLDER / "polars-lz4.arrow", compression="lz4")
    frame.write_ipc(FOLDER / "polars-zstd.arrow", compression="zstd")


FOLDER.mkdir(exist_ok=True)
types()
dictionaries()
compressed()
with warnings.catch_warnings(action="ignore"):
    feather.write_feather(pa.table({"x": [1]}), FOLDER / "v1.feather", version=1)
