name: Tasseo diff
description: Shows what a pull request changes in the behaviour of Java code, in the job summary.
inputs:
  paths:
    description: Source folders, one a line. By default those of the Maven or Gradle project.
    default: ""
  since:
    description: The commit to compare with. By default the one that the pull request merges into.
    default: ""
  time:
    description: The limit in seconds. By default it grows with the number of edited methods.
    default: ""
  working-directory:
    description: The project's folder, if that is not the top of the repository.
    default: .
  fail-on-change:
    description: Whether a change in behaviour fails the job.
    default: "false"
outputs:
  changed:
    description: Whether behaviour has changed, as true or false.
    value: ${{ steps.diff.outputs.changed }}
  report:
    description: The path of the report in Markdown.
    value: ${{ steps.diff.outputs.report }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install Tasseo
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/tasseo"
        "$RUNNER_TEMP/tasseo/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - id: diff
      name: Compare the behaviour
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        TIME: ${{ inputs.time }}
        FAIL_ON_CHANGE: ${{ inputs.fail-on-change }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
      run: |
        since=$SINCE
        # A pull request is checked out as a merge, whose first parent is newer than the event's base.
        if [[ -z $since && $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          since=$(git cat-file -p HEAD | awk '/^parent / && !seen++ { print $2 }')
        fi
        since=${since:-$BASE}
        if [[ $since =~ ^0*$ ]]; then
          echo "::error::This event has no earlier commit to compare with. Set the input 'since'."
          exit 2
        fi
        if ! git rev-parse --verify --quiet --end-of-options "$since^{tree}" >/dev/null; then
          git fetch --quiet --no-tags --depth=1 --end-of-options origin "$since"
          since=FETCH_HEAD
        fi

        report=$RUNNER_TEMP/tasseo-diff.md
        rm -f "$report"
        words=(--since "$since" --format markdown --output "$report")
        [[ -z $TIME ]] || words+=(--time "$TIME")
        while IFS= read -r path; do
          [[ -z $path ]] || words+=("$path")
        done <<<"$PATHS"
        status=0
        "$RUNNER_TEMP/tasseo/bin/tasseo" diff "${words[@]}" || status=$?

        # Without a report it is an error. With one, 2 only means that no edit could be reached.
        [[ -s $report ]] || exit $((status ? status : 2))
        cat "$report" >>"$GITHUB_STEP_SUMMARY"
        changed=$([[ $status == 1 ]] && echo true || echo false)
        printf 'changed=%s\nreport=%s\n' "$changed" "$report" >>"$GITHUB_OUTPUT"
        [[ $changed == false || $FAIL_ON_CHANGE != true ]]
