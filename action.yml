name: rigproof
description: Checks a port of a 2D skeletal animation runtime against its reference, frame by frame

inputs:
  port:
    description: The command that starts your adapter. It may stand in rigproof.toml instead
  assets:
    description: Your assets or their folders, divided by spaces or lines. Quote a name that has a space
  fixtures:
    description: Which of rigproof's own assets to check too, such as dragonbones or all
  args:
    description: Further flags of `rigproof check`, written like assets
  out:
    description: The folder of the report
    default: rigproof-report
  artifact:
    description: The name under which the report is uploaded, unique within a run. Empty uploads nothing
    default: rigproof-report
  working-directory:
    description: Where the check runs, and where rigproof.toml is
    default: .
  program:
    description: A rigproof program to use, in place of the one that the action downloads or builds

outputs:
  status:
    description: 0 if all agrees, 1 if the port is wrong, 2 if rigproof could not judge
    value: ${{ steps.check.outputs.status }}
  report:
    description: The folder of the report, if one was written
    value: ${{ steps.check.outputs.report }}

# Each cache is saved in a step of its own, since actions/cache saves nothing when a job fails.
runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_ASSETS: ${{ inputs.assets }}
        INPUT_FIXTURES: ${{ inputs.fixtures }}
        INPUT_ARGS: ${{ inputs.args }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" plan'

    - id: program
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.id }}
    - if: inputs.program == ''
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
      run: '"$GITHUB_ACTION_PATH/scripts/action" provide'
    - if: inputs.program == '' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.id }}

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.cache }}
        key: rigproof-reference-${{ runner.os }}-${{ steps.plan.outputs.job }}
        restore-keys: |
          rigproof-reference-${{ runner.os }}-${{ steps.plan.outputs.job }}-
          rigproof-reference-${{ runner.os }}-
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PORT: ${{ inputs.port }}
        INPUT_ASSETS: ${{ inputs.assets }}
        INPUT_FIXTURES: ${{ inputs.fixtures }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" check'
    - if: >-
        !cancelled() && steps.check.outputs.entries != ''
        && !endsWith(steps.cache.outputs.cache-matched-key, format('-{0}', steps.check.outputs.entries))
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.cache }}
        key: rigproof-reference-${{ runner.os }}-${{ steps.plan.outputs.job }}-${{ steps.check.outputs.entries }}

    - if: ${{ !cancelled() && steps.check.outputs.report != '' && inputs.artifact != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.check.outputs.report }}
