# The classic method: count calls in a 1 ms window, over 11 interleaved rounds
# of which the first is discarded, with a collection between groups of tests.
warmup_mode: adaptive
warmup_iterations: 10
warmup_timeout: 1s
warmup_cap: 10s
target_cv_pct: 10
processes: 1
max_processes: 1
samples: 10
min_samples: 10
sample_time: 1ms
turn_time: 1ms
process_time: 10ms
discard_rounds: 1
collect_each_round: true
target_width_pct: 5
budget: 2s
timeout: 60s
schedule: paired
outliers: none
correction: benjamini-hochberg
margin_pct: 2
