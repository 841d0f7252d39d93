version: 1
preset: fast
settings: {processes: 3, samples: 4, warmup_iterations: 1}
runtimes:
  quick: {adapter: custom, path: ./harness.sh, args: ["100000"]}
  slow: {adapter: custom, path: ./harness.sh, args: ["300000"]}
benchmarks:
  - {name: first, expect: 42, custom: {args: []}}
  - {name: second, group: later, expect: 42, custom: {args: []}}
