# Posts the report of the Confidence workflow, for forks too. Its token can write: never check the pull request out here.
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
    concurrency: confidence-comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
    steps:
      # Under workflow_run this is the default branch.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          setup-only: true
      - id: download
        uses: actions/download-artifact@v8
        # A run that broke early left no report.
        continue-on-error: true
        with:
          name: confidence-report
          path: ${{ runner.temp }}/untrusted
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - if: steps.download.outcome == 'success'
        run: confidence-score comment "$RUNNER_TEMP/untrusted/report.json"
        env:
          GITHUB_TOKEN: ${{ github.token }}
