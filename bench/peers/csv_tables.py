"""Reads and writes the file that CsvTables.java leaves, in pyarrow."""

import statistics
import timeit

import pyarrow as pa
from pyarrow import csv

FILE = "bench/target/prices.csv"
NUMBERS = csv.ConvertOptions(include_columns=["close", "volume"])
ALL = csv.ConvertOptions(column_types={"ticker": pa.dictionary(pa.int32(), pa.string())})

if __name__ == "__main__":
    prices = csv.read_csv(FILE, convert_options=ALL)
    work = {
        "readAll": lambda: csv.read_csv(FILE, convert_options=ALL),
        "readNumbers": lambda: csv.read_csv(FILE, convert_options=NUMBERS),
        "write": lambda: csv.write_csv(prices, FILE + ".copy"),
    }
    for name, call in work.items():
        seconds = statistics.median(timeit.repeat(call, number=1, repeat=9))
        print(f"CsvTables.{name} in pyarrow: {seconds * 1e3:.0f} ms")
