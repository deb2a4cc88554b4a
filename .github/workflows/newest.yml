name: Newest versions
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # The lock keeps to versions that run on the oldest Python, so go round it.
      - run: cp requirements.in requirements.txt
      - run: make test
