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
  # These two tell which commit the label was put on.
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
      - id: download
        uses: actions/download-artifact@v8
        # A run that broke early left no report.
        continue-on-error: true
        with:
          name: confidence-report
          path: \${{ runner.temp }}/untrusted
          run-id: \${{ github.event.workflow_run.id }}
          github-token: \${{ github.token }}
      - if: steps.download.outcome == 'success'
        run: confidence-score comment "$RUNNER_TEMP/untrusted/report.json"
        env:
          GITHUB_TOKEN: \${{ github.token }}
`;
}
