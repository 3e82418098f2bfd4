name: Oracle
description: Runs an Oracle verb, and annotates the lines that it objects to.
inputs:
  args:
    description: The verb and its flags, split on white space.
    default: test
  format:
    description: text, json, sarif, junit, github, markdown or html.
    default: github
  output:
    description: A file for the report. Without it, the report goes to the log.
    default: /dev/stdout
runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    - shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        read -r -d '' -a words <<<"$ARGS" || true
        oracle() { deno run -A --frozen --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/main.ts" "${words[@]}" --format "$FORMAT"; }
        if [ "$OUTPUT" = /dev/stdout ]; then oracle; else oracle >"$OUTPUT"; fi
