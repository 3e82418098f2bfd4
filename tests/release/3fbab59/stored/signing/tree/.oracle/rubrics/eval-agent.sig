{
  "format": "oracle.firma/v1",
  "purpose": "oracle.rubrica/v1",
  "statement": {
    "agent": "eval-agent",
    "sha256": "7c7fd0a6c6c3a6645280178a1c4b44c69cac73d91cf884222acf5081d2a01ff5"
  },
  "key": "9S3MUoYJaNfIB7Hty0ZAKLKqB0u4o7SF1hZzNokDloM=",
  "signature": "MXzMu7s0NW0EISfB3rEkDlRY9IDxIpZw5KDl2Z4R0WKcRGYO6nUPGjqAO4Mm0Qa8rWH9ID/bRRm1GamGfo9EBg=="
}
