"""Writes the files beside it, each with the program that users would. Needs those below, and LibreOffice."""
import datetime as dt
import subprocess
from decimal import Decimal

import duckdb
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

orders = pd.DataFrame({
    "Order ID": ["a7", "b8", "c9"],
    "kg": [1200.5, None, 0.1],
    "units": pd.array([1, 2, None], dtype="Int64"),
    "rush": [True, False, True],
    "day": [dt.date(2025, 9, 28), dt.date(2025, 10, 2), None],
    "at": pd.to_datetime(["2025-09-28 10:30:00.25", "2025-10-02 00:00:00.00", None]),
})
orders.to_excel("pandas.xlsx", index=False, engine="openpyxl")
orders.to_parquet("pandas.parquet", index=False)
duckdb.sql("copy (from 'pandas.parquet') to 'duckdb.parquet'")

stacked = pd.DataFrame(
    [[1, 2, 3], [4, 5, 6]],
    index=pd.MultiIndex.from_tuples([("north", "ann"), ("north", "bob")], names=["zone", "seller"]),
    columns=pd.MultiIndex.from_tuples([("Sales", "Q1"), ("Sales", "Q2"), ("Costs", "Q1")]),
)
stacked.to_excel("stacked.xlsx", engine="openpyxl")

book = openpyxl.Workbook()
book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
notes = book.active
notes.title = "Read me"
notes["A1"] = 2025
sheet = book.create_sheet("T")
for row in [
    ["Orders of March"],
    [],
    [None, "Zip", "Weight", None, "Day", "Opens", "Ratio"],
    [None, None, "Net", "Gross"],
    [None, 501, 0.1, "=C5+0.2", dt.date(2025, 3, 1), dt.time(9, 5), "=1/C5"],
    [None, 10001, 0, "=C6*2", dt.date(2025, 3, 2), dt.time(17, 0), "=1/C6"],
]:
    sheet.append(row)
for cells in ["A1:G1", "B3:B4", "C3:D3", "E3:E4", "F3:F4", "G3:G4"]:
    sheet.merge_cells(cells)
sheet["B5"].number_format = sheet["B6"].number_format = "00000"
book.create_sheet("Old").append(["kg"])
book["Old"].sheet_state = "hidden"
book.save("uncomputed.xlsx")
for extension in ["xlsx", "ods"]:
    subprocess.run(["soffice", "--headless", "--convert-to", extension, "--outdir", "computed", "uncomputed.xlsx"], check=True)

with xlsxwriter.Workbook("zeros.xlsx") as zeros:
    zeros.add_worksheet().write_column("A1", ["kg", "=2+5"])

with xlsxwriter.Workbook("footnotes.xlsx") as noted:
    for name, last_rows in {
        "marked": [["Source: the scales"], ["Weighed in March"]],
        "prose": [[], [None, None, None, "All weights are approximate"]],
        "fact": [[], ["Ann Marie Lee"], [], ["* left early"]],
        "total": [["Total", 15], [], ["(1) In kilograms"]],
    }.items():
        sheet = noted.add_worksheet(name)
        for number, row in enumerate([["name", "kg"], ["Bo Li", 7], ["Cy", 8], *last_rows]):
            sheet.write_row(number, 0, row)

types = pa.table({
    "big": pa.array([2**63 - 1, None]),
    "unsigned": pa.array([2**64 - 1, 0], pa.uint64()),
    "whole": pa.array([Decimal(10**30 + 1), Decimal(-1)], pa.decimal128(38, 0)),
    "price": pa.array([Decimal("0.30"), Decimal("-19.99")], pa.decimal128(9, 2)),
    "single": pa.array([0.1, float("nan")], pa.float32()),
    "zoned": pa.array([1759417200_000000001, -1], pa.timestamp("ns", "America/Lima")),
    "clock": pa.array([dt.time(9, 5), None], pa.time64("us")),
    "zip": pa.array(["10001", ""]).dictionary_encode(),
    "raw": pa.array([b"\xff\x00", None]),
    "buyer": pa.array([{"age": 30, "born": "28/9/1995"}, {"age": None, "born": None}]),
    "lines": pa.array([[{"qty": 2}, {"qty": 0}], []]),
    "tags": pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int32())),
})
codecs = dict(zip(types.column_names, ["snappy", "gzip", "zstd", "brotli", "lz4", "none"]))
pq.write_table(types, "types.parquet", compression=codecs, row_group_size=1, store_schema=False, write_statistics=False)
