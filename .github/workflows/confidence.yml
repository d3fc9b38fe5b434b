# The Action, on its own pull requests. It is the pull request's copy that runs, so the job has no secret and only reads.
name: Confidence

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]

permissions:
  contents: read
  actions: read
  pull-requests: read

concurrency:
  group: confidence-${{ github.event.pull_request.number }}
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
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - id: confidence
        uses: ./
        with:
          accept-label: accept-behavior-change
          accept-comments: true
          post-comment: false
          timeout: 1200
      - if: ${{ !cancelled() && steps.confidence.outputs.report }}
        uses: actions/upload-artifact@v7
        with:
          name: confidence-report
          path: ${{ steps.confidence.outputs.report }}
          overwrite: true
