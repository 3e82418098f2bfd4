name: ci
on:
  pull_request:
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: example/checkout@0123456789abcdef0123456789abcdef01234567
      - run: npm ci && npm test
  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: example/checkout@0123456789abcdef0123456789abcdef01234567
      - uses: ./.github/actions/build-image
