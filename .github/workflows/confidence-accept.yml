# Records a maintainer's tick or "/confidence accept ID", and runs the check again. Its token can write: never check the pull request out here.
name: Confidence accept

on:
  issue_comment:
    types: [created, edited]

permissions:
  actions: write
  contents: read
  pull-requests: write

jobs:
  accept:
    if: >-
      github.event.issue.pull_request && github.event.sender.type != 'Bot' &&
      startsWith(github.event.comment.body, github.event.action == 'created' && '/confidence ' || '<!-- confidence-score -->')
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      # Under issue_comment this is the default branch.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          setup-only: true
      - id: decision
        run: confidence-score on-comment
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: download
        if: steps.decision.outputs.run-id
        uses: actions/download-artifact@v8
        continue-on-error: true
        with:
          name: confidence-report
          path: ${{ runner.temp }}/untrusted
          run-id: ${{ steps.decision.outputs.run-id }}
          github-token: ${{ github.token }}
      - if: steps.download.outcome == 'success'
        run: confidence-score comment "$RUNNER_TEMP/untrusted/report.json" --run "$RUN_ID"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          RUN_ID: ${{ steps.decision.outputs.run-id }}
