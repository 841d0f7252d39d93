# A first look: under two seconds per contender.
warmup_mode: adaptive
warmup_iterations: 10
warmup_timeout: 1s
target_cv_pct: 10
processes: 3
max_processes: 10
samples: 30
min_samples: 3
sample_time: 2.5ms
process_time: 300ms
target_width_pct: 5
budget: 1.7s
timeout: 60s
schedule: paired
outliers: iqr
margin_pct: 2
