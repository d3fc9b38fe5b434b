name: confidence-score
description: Runs the old and the new version of every function that a pull request affects, and shows where they disagree
branding:
  icon: git-pull-request
  color: green

inputs:
  base-ref:
    description: What to compare with, and where to read the configuration. By default the pull request's target branch.
  config-path:
    description: The configuration's path in the target branch. By default confidence.yml.
  fail-under:
    description: The gate also fails on a lower score, from 0 to 100.
  fail-on-unknown:
    description: Whether the gate also fails when source or what it reads changed and nothing could be checked.
    default: 'false'
  fail-on-gate:
    description: Whether the step fails when the gate does.
    default: 'true'
  accept-label:
    description: The label with which a maintainer accepts the differences of the commit that it is put on.
  accept-comments:
    description: Whether a maintainer's tick or reply accepts one difference. It needs the workflow confidence-accept.yml.
    default: 'false'
  post-comment:
    description: Whether to keep one comment on the pull request up to date.
    default: 'true'
  github-token:
    description: For the comments and the label.
    default: ${{ github.token }}
  comment-author:
    description: The login that an app's github-token writes as, such as my-app[bot].
  timeout:
    description: Seconds after which the run reports what it has.
  shard:
    description: Checks one part of the change, as i/n. A shard does not comment, and does not fail on the gate.
  setup-only:
    description: If true, only puts the confidence-score command on the PATH.
    default: 'false'
  anthropic-api-key:
    description: Turns the model checks on, with Anthropic.
  openai-api-key:
    description: Turns the model checks on, with OpenAI.
  deepseek-api-key:
    description: Turns the model checks on, with DeepSeek.
  dashscope-api-key:
    description: Turns the model checks on, with Qwen.
  openrouter-api-key:
    description: Turns the model checks on, with OpenRouter.

outputs:
  score:
    description: From 0 to 100, or empty where nothing could be checked.
    value: ${{ steps.publish.outputs.score }}
  verdict:
    description: pass, warn, manual, fail, hard_fail or unknown.
    value: ${{ steps.publish.outputs.verdict }}
  gate:
    description: passed or failed.
    value: ${{ steps.publish.outputs.gate }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.publish.outputs.report }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.publish.outputs.sarif }}

# The steps are apart for the secrets' sake: those that install have none, and the one that runs code has no token.
# None starts in the workspace, where the pull request could have put a program or a tool's settings.
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      working-directory: ${{ runner.temp }}
      run: exec node "$GITHUB_ACTION_PATH/tools/action/install.mjs"
      env:
        INPUT_SETUP_ONLY: ${{ inputs.setup-only }}

    - id: plan
      if: inputs.setup-only != 'true'
      shell: bash
      working-directory: ${{ runner.temp }}
      run: exec node "$CONFIDENCE_PROGRAM" plan
      env:
        CONFIDENCE_PROGRAM: ${{ steps.install.outputs.program }}
        CONFIDENCE_FOLDER: ${{ steps.install.outputs.folder }}
        INPUT_BASE_REF: ${{ inputs.base-ref }}
        INPUT_ACCEPT_LABEL: ${{ inputs.accept-label }}
        INPUT_ACCEPT_COMMENTS: ${{ inputs.accept-comments }}
        INPUT_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}

    - id: sandbox
      if: inputs.setup-only != 'true'
      shell: bash
      working-directory: ${{ runner.temp }}
      run: exec node "$CONFIDENCE_PROGRAM" sandbox
      env:
        CONFIDENCE_PROGRAM: ${{ steps.install.outputs.program }}

    - id: score
      if: inputs.setup-only != 'true'
      shell: bash
      working-directory: ${{ runner.temp }}
      run: exec node "$CONFIDENCE_PROGRAM" score
      env:
        CONFIDENCE_PROGRAM: ${{ steps.install.outputs.program }}
        CONFIDENCE_FOLDER: ${{ steps.install.outputs.folder }}
        INPUT_CONFIG_PATH: ${{ inputs.config-path }}
        INPUT_FAIL_UNDER: ${{ inputs.fail-under }}
        INPUT_FAIL_ON_UNKNOWN: ${{ inputs.fail-on-unknown }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
        INPUT_OPENAI_API_KEY: ${{ inputs.openai-api-key }}
        INPUT_DEEPSEEK_API_KEY: ${{ inputs.deepseek-api-key }}
        INPUT_DASHSCOPE_API_KEY: ${{ inputs.dashscope-api-key }}
        INPUT_OPENROUTER_API_KEY: ${{ inputs.openrouter-api-key }}

    - id: publish
      if: inputs.setup-only != 'true'
      shell: bash
      working-directory: ${{ runner.temp }}
      run: exec node "$CONFIDENCE_PROGRAM" publish
      env:
        CONFIDENCE_PROGRAM: ${{ steps.install.outputs.program }}
        CONFIDENCE_FOLDER: ${{ steps.install.outputs.folder }}
        INPUT_FAIL_ON_GATE: ${{ inputs.fail-on-gate }}
        INPUT_POST_COMMENT: ${{ inputs.post-comment }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_COMMENT_AUTHOR: ${{ inputs.comment-author }}
