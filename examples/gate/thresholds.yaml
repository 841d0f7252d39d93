# yaml-language-server: $schema=../../schema/thresholds.schema.json
# Ceilings that hold on any machine. Times are loose, to catch only disasters:
# slowdown.yaml is what catches a few percent. So is memory, since a heap grows
# by tens of MiB while its collector waits for a busy CPU.
version: 1
platforms:
  "*":
    "*": {p50: 20ms, p95: 100ms, rss: 128MiB, rss_growth: 96MiB, alloc_bytes: 64KiB}
  linux/amd64: &io
    # The fixture has 4,912 bytes, so reading or writing it twice fails.
    "*": {read_bytes: 64, write_bytes: 64}
    load: {read_bytes: 6KiB}
    save: {write_bytes: 6KiB}
  linux/arm64: *io
