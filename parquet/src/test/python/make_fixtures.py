"""Writes the Parquet files that the tests read. It needs pyarrow, Polars, DuckDB, PySpark and NumPy."""

import datetime as dt
import shutil
import tempfile
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

FOLDER = Path(__file__).absolute().parent.parent / "resources"
ROWS = range(40)


def writers():
    """One table, as each writer saves it with each codec."""
    start = dt.datetime(2024, 2, 28, tzinfo=dt.UTC)
    table = pa.table({
        "id": ROWS,
        "x": [None if i % 7 == 0 else i / 4 for i in ROWS],
        "name": [None if i % 11 == 0 else f"é{i % 5}" for i in ROWS],
        "day": [start.date() + dt.timedelta(i) for i in ROWS],
        "at": [None if i == 3 else start + dt.timedelta(microseconds=i) for i in ROWS],
        "price": pa.array([Decimal(i - 20) / 10 for i in ROWS], pa.decimal128(9, 2)),
        "pair": pa.array([[i, -i] for i in ROWS], pa.list_(pa.int32())),
    })
    spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False).getOrCreate()
    with tempfile.TemporaryDirectory() as scratch:
        pq.write_table(table, f"{scratch}/source.parquet")
        frame = spark.read.parquet(f"{scratch}/source.parquet")
        for codec in "snappy", "gzip", "zstd", "lz4":
            pq.write_table(table, FOLDER / f"pyarrow-{codec}.parquet", compression=codec, row_group_size=25, store_schema=False)
            pl.from_arrow(table).write_parquet(FOLDER / f"polars-{codec}.parquet", compression=codec)
            duckdb.from_arrow(table).write_parquet(str(FOLDER / f"duckdb-{codec}.parquet"), compression=codec)
            spark.conf.set("spark.sql.parquet.writeLegacyFormat", codec == "gzip")
            frame.write.parquet(f"{scratch}/{codec}", compression=codec)
            shutil.copy(next(Path(scratch, codec).glob("*.parquet")), FOLDER / f"spark-{codec}.parquet")
    pq.write_table(table, FOLDER / "pyarrow-v2.parquet", data_page_version="2.0", use_dictionary=False, store_decimal_as_integer=True,
                   column_encoding={"id": "DELTA_BINARY_PACKED", "x": "BYTE_STREAM_SPLIT", "name": "DELTA_BYTE_ARRAY"})


def types():
    flat = pa.FixedSizeListArray.from_arrays(pa.array(np.arange(4 * 24, dtype=np.int16)), 24)
    columns = {
        "s": [{"a": 1, "b": 2}] * 4,
        "map": pa.array([[("k", 1)]] * 4, pa.map_(pa.string(), pa.int8())),
        "bytes": [b"x"] * 4,
        "clock": pa.array(range(4), pa.time32("ms")),
        "ragged": [[1], [2], [3, 4], [5, 6]],
        "texts": [["a"]] * 4,
        "b": [5, 6, 7, 8],
        "s.a": [9, 10, 11, 12],
        "Sepal.Length": [0.5, 1.5, 2.5, 3.5],
        "brotli": [1, 2, 3, 4],
        "bool": [True, False, False, True],
        "flags": [True, False, None, True],
        "nulls": pa.nulls(4),
        "ids": [2**53 + 1, None, 3, 4],
        "half": pa.array(np.float16([1.5, 0, -2, 4]), mask=np.array([False, True, False, False])),
        "coded": pa.array(["wren", None, "", "wren"]).dictionary_encode(),
        "count": pa.array([2**53 + 1, -1, 0, 5], pa.decimal128(38, 0)),
        "grids": pa.array([None, None, [[1, 2], None], [[5, None], [7, 8]]], pa.list_(pa.list_(pa.float32()))),
        "permuted": pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.int16(), (2, 3, 4), permutation=[2, 0, 1]), flat),
    }
    for name in "int8 int16 int32 int64 uint8 uint16 uint32 uint64".split():
        columns[name] = np.array([np.iinfo(name).min, 0, 1, np.iinfo(name).max], name)
    for name in "float16", "float32", "float64":
        columns[name] = np.array([-np.inf, 0, 1, 1.5], name)
    for unit in "ms", "us", "ns":
        columns[unit] = pa.array([-1, None, 0, 1_500], pa.timestamp(unit))
    table = pa.table(columns)
    options = {"write_statistics": False, "compression": {"brotli": "brotli"}}
    with pq.ParquetWriter(FOLDER / "types.parquet", table.schema, **options) as writer:
        for rows in table.slice(0, 2), table.slice(2, 0), table.slice(2):
            writer.write_table(rows)
    pq.write_table(table.select(["coded", "uint8", "grids", "ms"]).slice(0, 0), FOLDER / "empty.parquet")
    far = pa.array([dt.datetime(9999, 12, 31), None, dt.datetime(1600, 1, 1, 1), dt.datetime(1970, 1, 1)], pa.timestamp("us"))
    pq.write_table(pa.table({"ns": table["ns"], "far": far}), FOLDER / "int96.parquet", use_deprecated_int96_timestamps=True)


FOLDER.mkdir(exist_ok=True)
writers()
types()
