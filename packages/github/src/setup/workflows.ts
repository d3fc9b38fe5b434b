import { COMMAND } from '../accept/decisions.js';
import { MARKER } from '../comment.js';

export const ACCEPT_LABEL = 'accept-behavior-change';

/** Runs the pull request's code, so it holds no secret and its token only reads. */
export function scoringWorkflow(action: string, installSteps: string): string {
  return `# Runs the pull request's code, so it has no secret and its token only reads. confidence-comment.yml posts the result.
name: Confidence

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:

permissions:
  contents: read
  # These two tell what maintainers accepted.
  actions: read
  pull-requests: read

concurrency:
  group: confidence-\${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  confidence:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # Install what your code imports, as for your tests.
${installSteps.replace(/^/gm, '      ')}
      - id: confidence
        uses: ${action}
        with:
          accept-label: ${ACCEPT_LABEL}
          accept-comments: true
          post-comment: false
      - if: \${{ !cancelled() && steps.confidence.outputs.report }}
        uses: actions/upload-artifact@v7
        with:
          name: confidence-report
          path: \${{ steps.confidence.outputs.report }}
          overwrite: true
`;
}

/** Has a token that writes, so it takes nothing from the pull request but the report, as data. */
export function commentWorkflow(action: string): string {
  return `# Posts the report of the Confidence workflow, for forks too. Its token can write: never check the pull request out here.
name: Confidence comment

on:
  workflow_run:
    workflows: [Confidence]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: confidence-comment-\${{ github.event.workflow_run.head_repository.id }}-\${{ github.event.workflow_run.head_branch }}
    steps:
      - uses: ${action}
        with:
          setup-only: true
${postingSteps('github.event.workflow_run.id')}`;
}

/** Has a token that writes and that starts runs, so it too checks nothing out. */
export function acceptWorkflow(action: string): string {
  return `# Records a maintainer's tick or "${COMMAND} accept ID", and runs the check again. Its token can write: never check the pull request out here.
name: Confidence accept

on:
  issue_comment:
    types: [created, edited]

permissions:
  actions: write
  pull-requests: write

# No concurrency group: it keeps one waiting job, and would drop the other ticks.
jobs:
  accept:
    if: >-
      github.event.issue.pull_request && github.event.sender.type != 'Bot' &&
      startsWith(github.event.comment.body, github.event.action == 'created' && '${COMMAND} ' || '${MARKER}')
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: ${action}
        with:
          setup-only: true
      - id: decision
        run: confidence-score on-comment --workflow confidence.yml
        env:
          GITHUB_TOKEN: \${{ github.token }}
${postingSteps('steps.decision.outputs.run-id')}`;
}

/** `runId` is an expression for the run whose report is posted. */
function postingSteps(runId: string): string {
  return `      - id: download
        if: ${runId}
        uses: actions/download-artifact@v8
        # A run that broke early left no report.
        continue-on-error: true
        with:
          name: confidence-report
          path: \${{ runner.temp }}/untrusted
          run-id: \${{ ${runId} }}
          github-token: \${{ github.token }}
      - if: steps.download.outcome == 'success'
        run: confidence-score comment "$RUNNER_TEMP/untrusted/report.json" --run "$RUN_ID"
        env:
          GITHUB_TOKEN: \${{ github.token }}
          RUN_ID: \${{ ${runId} }}
`;
}
