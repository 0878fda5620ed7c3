name: @name

on: [push, pull_request, merge_group]

permissions:
  contents: read

jobs:
  check:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    env:
      MODULE_HARNESS_SOURCE: @source
      PROJECT_FOLDER: @folder
    steps:
      - uses: actions/checkout@@v5
        with:
          # --since needs the merge base.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@@v6
        with:
          python-version: "3.13"
      - uses: actions/cache@@v5
        with:
          path: ${{ runner.temp }}/module-harness
          key: @name-${{ github.sha }}
          restore-keys: @name-
      - name: Install module-harness
        run: pip install "$MODULE_HARNESS_SOURCE"
      - name: Check module headers
        env:
          MERGE_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        run: |
          # A pull request answers only for what it changed, in a merge queue too.
          set -- "$PROJECT_FOLDER" --cache-dir "$RUNNER_TEMP/module-harness"
          if [ -n "$GITHUB_BASE_REF" ]; then set -- "$@@" --since "origin/$GITHUB_BASE_REF"; fi
          if [ -n "$MERGE_QUEUE_BASE" ]; then set -- "$@@" --since "$MERGE_QUEUE_BASE"; fi
          module-harness check "$@@" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          module-harness check "$@@" --format github
