{
  "format": "oracle.firma/v1",
  "purpose": "task-contract",
  "statement": {
    "contract": "task.md",
    "contract_sha256": "b4f4a2a8f1ff8186709d5fe58dab1e12a3462b621d19d2e080fa7befd7974c6b",
    "budget.cyclomatic_max": "1",
    "budget.nesting_max": "1",
    "budget.params_max": "1",
    "budget.lines_max": "8",
    "test_command": "deno test --no-config --no-check double.check.ts",
    "file:double.check.ts": "6c1d102c4612aa4e23f9bfd344c3c40e4f2c3db1c87811ed9ae19adb28cfc3db",
    "signed_at": "2026-12-27T07:34:59.947Z"
  },
  "key": "9S3MUoYJaNfIB7Hty0ZAKLKqB0u4o7SF1hZzNokDloM=",
  "signature": "s7wbk0rTBotywrExhP207X+/wrvYL/K+93HyV0cH9mIs4Aa+dH3ko1q9Wgi5cKqTwyV50BBvuMKwBBodUHxDAA=="
}
