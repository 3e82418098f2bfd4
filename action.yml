name: Oracle
description: Says whether a pull request earned its green, or runs any Oracle verb, and annotates the lines that it objects to.
inputs:
  args:
    description: The verb and its flags, split on white space. Without them, `check` on a pull request, and else `test`.
    default: ""
  format:
    description: text, json, sarif, junit, github, markdown or html.
    default: github
  output:
    description: A file for the report. Without it, the report goes to the log.
    default: /dev/stdout
  lang:
    description: The report's language, en or es. Without it, that of ORACLE_LANG or oracle.json, and else Spanish.
    default: ""
  check-flags:
    description: More flags for the check of a pull request, such as --quick, split on white space.
    default: ""
  test:
    description: How that check runs the tests. Without it, it works that out.
    default: ""
  comment:
    description: Whether that check keeps a comment on the pull request up to date.
    default: "true"
  token:
    description: For the comment. The step that runs the pull request's code does not get it.
    default: ${{ github.token }}
outputs:
  report:
    description: The file that holds that check's report, in Markdown.
    value: ${{ steps.check.outputs.report }}
runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    # Never on pull_request_target, where the pull request's code would run beside a token that may write.
    - id: check
      if: inputs.args == '' && github.event_name == 'pull_request'
      shell: bash
      env:
        REPORT_LANG: ${{ inputs.lang }}
        FLAGS: ${{ inputs.check-flags }}
        TEST: ${{ inputs.test }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        read -r -d '' -a words <<<"$FLAGS" || true
        if [ -n "$TEST" ]; then words+=(--test "$TEST"); fi
        report="$(mktemp -d "$RUNNER_TEMP/oracle.XXXXXX")/report.md"
        # The tests get no token, nor the names of the files through which a step sets up later ones.
        oracle() {
          env -u GH_TOKEN -u GITHUB_TOKEN -u GH_ENTERPRISE_TOKEN -u GITHUB_ENTERPRISE_TOKEN \
            -u ACTIONS_RUNTIME_TOKEN -u ACTIONS_ID_TOKEN_REQUEST_TOKEN \
            -u GITHUB_ENV -u GITHUB_PATH -u GITHUB_OUTPUT -u GITHUB_STATE -u GITHUB_STEP_SUMMARY \
            deno run -A --frozen --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/main.ts" \
            check "${words[@]}" ${REPORT_LANG:+"--lang=$REPORT_LANG"} --format "$FORMAT" --summary "$report"
        }
        code=0
        if [ "$OUTPUT" = /dev/stdout ]; then oracle || code=$?; else oracle >"$OUTPUT" || code=$?; fi
        if [ -s "$report" ]; then
          echo "report=$report" >>"$GITHUB_OUTPUT"
          cat "$report" >>"$GITHUB_STEP_SUMMARY"
        fi
        exit "$code"
    # The verdict is the step before's alone, so this one never fails.
    - id: comment
      if: ${{ !cancelled() && steps.check.outputs.report != '' && inputs.comment == 'true' }}
      shell: bash
      env:
        REPORT_LANG: ${{ inputs.lang }}
        GH_TOKEN: ${{ inputs.token }}
        REPORT: ${{ steps.check.outputs.report }}
        PULL_REQUEST: ${{ github.repository }}#${{ github.event.pull_request.number }}
      run: |
        deno run -A --frozen --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/main.ts" \
          check comment "$REPORT" --pr "$PULL_REQUEST" --marker "$GITHUB_JOB" ${REPORT_LANG:+"--lang=$REPORT_LANG"} --post ||
          echo "::warning::Oracle could not post its comment. The report is in the job's summary."
    - id: verb
      if: inputs.args != '' || github.event_name != 'pull_request'
      shell: bash
      env:
        REPORT_LANG: ${{ inputs.lang }}
        ARGS: ${{ inputs.args || 'test' }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        read -r -d '' -a words <<<"$ARGS" || true
        if [ -n "$REPORT_LANG" ]; then words+=("--lang=$REPORT_LANG"); fi
        oracle() { deno run -A --frozen --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/main.ts" "${words[@]}" --format "$FORMAT"; }
        if [ "$OUTPUT" = /dev/stdout ]; then oracle; else oracle >"$OUTPUT"; fi
