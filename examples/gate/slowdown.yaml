# yaml-language-server: $schema=../../schema/thresholds.schema.json
# From the repository's root:
#   orchestrate run examples/gate --against HEAD --thresholds examples/gate/slowdown.yaml
version: 1
platforms:
  "*":
    "*": {slowdown: 5%}
