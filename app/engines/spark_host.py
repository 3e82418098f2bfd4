"""Runs Oracle's queries through Spark Connect. Each line of input is a request; see `session.ts` for the replies."""

from __future__ import annotations

import importlib
import json
import os
import queue
import re
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any

ROWS = "oracle-rows:"
# Overflow must raise, and `${name}` in a column's name must stay as it is.
SETTINGS = {"spark.sql.ansi.enabled": "true", "spark.sql.variable.substitute": "false"}
LOST = ("RETRIES_EXCEEDED", "UNAVAILABLE", "SESSION_CHANGED", "SESSION_CLOSED", "SESSION_NOT_FOUND", "UNAUTHENTICATED")


def connect(url: str) -> Any:
    connect_session = importlib.import_module("pyspark.sql.connect.session")
    # By default the client tries again for ten minutes before it admits that the server is gone.
    spark = connect_session.SparkSession(connection=url)
    retries = importlib.import_module("pyspark.sql.connect.client.retries")
    spark.client.set_retry_policies([retries.DefaultPolicy(max_retries=4, initial_backoff=200, max_backoff=2000)])
    for name, value in SETTINGS.items():
        spark.conf.set(name, value)
    return spark


def described(fields: Any, parents: list[str]) -> Iterator[list[str]]:
    """A row for each column and each member of a structure: its type, and the names that lead to it."""
    for field in fields:
        path = [*parents, field.name]
        yield [field.dataType.simpleString(), json.dumps(path)]
        yield from described(getattr(field.dataType, "fields", []), path)


def columns(spark: Any, table: str) -> list[list[str]]:
    """A query's schema calls a padded `char(n)` a string, so the catalog is asked which they are."""
    rows = list(described(spark.sql(f"SELECT * FROM {table}").schema.fields, []))
    stored = [] if table.startswith("parquet.") else spark.sql(f"DESCRIBE TABLE {table}").collect()
    padded = {json.dumps([name]): kind for name, kind, *_ in stored if kind.startswith("char(")}
    return [[padded.get(path, kind), path] for kind, path in rows]


def answer(spark: Any, sql: str) -> list[dict[str, Any]]:
    describing = "DESCRIBE "
    rows = columns(spark, sql[len(describing) :]) if sql.startswith(describing) else spark.sql(sql).collect()
    return [{f"c{i + 1}": cell for i, cell in enumerate(row)} for row in rows]


def serve(url: str, sessions: list[Any], endings: queue.Queue[int]) -> None:
    try:
        spark = connect(url)
        sessions.append(spark)
        for line in sys.stdin:
            sql, mark = json.loads(line)
            try:
                print(ROWS + json.dumps(answer(spark, sql)))
            except Exception as error:
                if any(word in str(error)[:300] for word in LOST):
                    raise
                print(str(error).split("\nJVM stacktrace")[0], file=sys.stderr)
            print(mark, flush=True)
            print(mark, file=sys.stderr, flush=True)
        endings.put(0)
    except BaseException as error:  # noqa: BLE001 - a broken install calls sys.exit, which would end only this thread
        text = str(error.__cause__ or error)
        details = re.search(r'details = "(.+)"', text)
        print(details[1] if details else text, file=sys.stderr, flush=True)
        os._exit(1)


def main() -> None:
    warnings.simplefilter("ignore")
    sessions: list[Any] = []
    endings: queue.Queue[int] = queue.Queue()
    # Queries run on another thread, so that this one is free to cancel them.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=serve, args=(sys.argv[1], sessions, endings), daemon=True).start()
    try:
        endings.get()
    except KeyboardInterrupt:
        for spark in sessions:
            spark.interruptAll()
    for spark in sessions:
        spark.client.release_session()
    os._exit(0)


main()
