# Comments on a fork's pull request once pull-request.yml has measured it, which that cannot do itself.
# Copy it to .github/workflows/ on your default branch. This job can write, so add no checkout of the pull request.
name: benchmark comment

on:
  workflow_run:
    workflows: [benchmarks]
    types: [completed]

permissions: {actions: read, pull-requests: write}

jobs:
  comment:
    if: github.event.workflow_run.head_repository.full_name != github.repository && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    steps:
      - uses: orchestrate/orchestrate@main
